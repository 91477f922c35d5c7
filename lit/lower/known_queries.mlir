// A later lowering replaces the sizes and loop indices that are known, and swaps no operands.
// RUN: tosa-opt --emulate=22 --tosa-to-linalg --tosa-to-arith %s | FileCheck %s --implicit-check-not=tensor.dim

// CHECK-LABEL: @reverse
// CHECK: %[[LENGTH:.*]] = arith.constant 4 : index
// CHECK: %[[BATCH:.*]] = arith.constant 0 : index
// CHECK-NEXT: linalg.index 1
// CHECK: arith.subi %[[LENGTH]],
// CHECK: tensor.extract %arg0[%[[BATCH]],
// CHECK: arith.maxsi %c1_i8, %in
func.func @reverse(%x: tensor<1x4xi8>) -> tensor<1x4xi8> {
  %0 = tosa.reverse %x {axis = 1 : i32} : (tensor<1x4xi8>) -> tensor<1x4xi8>
  %1 = tosa.clamp %0 {min_val = 1 : i8, max_val = 5 : i8} : (tensor<1x4xi8>) -> tensor<1x4xi8>
  return %1 : tensor<1x4xi8>
}

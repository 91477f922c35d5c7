// What an op that keeps its types computes need not fit the narrow type.
// RUN: not tosa-opt --input-version=22 --strict-float --tosa-narrow-f64-to-f32 %s 2>&1 | FileCheck %s

// CHECK: error: tosa.reverse
func.func @main(%x: tensor<2xf32>) -> tensor<2xf64> {
  %0 = arith.extf %x : tensor<2xf32> to tensor<2xf64>
  %1 = arith.mulf %0, %0 : tensor<2xf64>
  %2 = tosa.reverse %1 {axis = 0 : i32} : (tensor<2xf64>) -> tensor<2xf64>
  return %2 : tensor<2xf64>
}

// Under emulation the pass also makes mlir-opt's incidental folds, but not its other rewrites.
// RUN: tosa-opt --emulate=22 --tosa-optional-decompositions %s | FileCheck %s
// RUN: tosa-opt --tosa-optional-decompositions %s | FileCheck %s --check-prefix=EXACT

// CHECK-LABEL: @in_passing
// CHECK-NOT: tosa.cast
// CHECK-COUNT-2: tosa.clamp
// EXACT: tosa.cast
func.func @in_passing(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.cast %x : (tensor<4xi8>) -> tensor<4xi8>
  %1 = tosa.clamp %0 {min_val = 0 : i8, max_val = 9 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %2 = tosa.clamp %1 {min_val = 2 : i8, max_val = 7 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: @unknown_zero_point
// CHECK: tosa.conv2d %arg0, %arg1, %arg2, %arg3, %arg3
// EXACT: tosa.transpose_conv2d
func.func @unknown_zero_point(%x: tensor<1x5x5x2xi8>, %w: tensor<3x1x1x2xi8>, %b: tensor<3xi32>, %zp: tensor<1xi8>) -> tensor<1x5x5x3xi32> {
  %0 = tosa.transpose_conv2d %x, %w, %b, %zp, %zp {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x2xi8>, tensor<3x1x1x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x5x3xi32>
  return %0 : tensor<1x5x5x3xi32>
}

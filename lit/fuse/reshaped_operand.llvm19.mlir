// A list of numbers that is reshaped to broadcast counts as a constant, without folding first.
// RUN: tosa-opt --tosa-fuse-conv-affine --check-equivalence %s | FileCheck %s

// CHECK-DAG: dense<{{\[+}}3.000000e+00{{\]+}}, {{\[+}}8.000000e+00{{\]+}}> : tensor<2x1x1x1xf32>
// CHECK-DAG: dense<[3.000000e+00, 4.000000e+00]> : tensor<2xf32>
// CHECK: tosa.conv2d
// CHECK-NEXT: return
func.func @f(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x2xf32> {
  %w = "tosa.const"() {value = dense<[[[[1.0]]], [[[2.0]]]]> : tensor<2x1x1x1xf32>} : () -> tensor<2x1x1x1xf32>
  %b = "tosa.const"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<2xf32>
  %k = "tosa.const"() {value = dense<[3.0, 4.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = tosa.conv2d %x, %w, %b {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %1 = tosa.reshape %k {new_shape = array<i64: 1, 1, 1, 2>} : (tensor<2xf32>) -> tensor<1x1x1x2xf32>
  %2 = tosa.mul %0, %1 {shift = 0 : i8} : (tensor<1x2x2x2xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32>
  return %2 : tensor<1x2x2x2xf32>
}

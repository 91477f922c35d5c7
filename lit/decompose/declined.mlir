// A decomposition that cannot be finished leaves nothing behind.
// RUN: tosa-opt --tosa-optional-decompositions %s | FileCheck %s

// CHECK-LABEL: @release_without_fully_connected
// CHECK-NEXT: tosa.const
// CHECK-NEXT: tosa.conv2d
// CHECK-NEXT: return
func.func @release_without_fully_connected(%x: tensor<1x2x2x4xf32>, %w: tensor<3x1x1x4xf32>, %b: tensor<3xf32>) -> tensor<1x2x2x3xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %b, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x4xf32>, tensor<3x1x1x4xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x3xf32>
  return %0 : tensor<1x2x2x3xf32>
}

// CHECK-LABEL: @two_dynamic_sizes
// CHECK-NEXT: tosa.const
// CHECK-NEXT: tosa.depthwise_conv2d
// CHECK-NEXT: return
func.func @two_dynamic_sizes(%x: tensor<?x?x2x4xf32>, %w: tensor<1x1x4x1xf32>, %b: tensor<4xf32>) -> tensor<?x?x2x4xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x2x4xf32>, tensor<1x1x4x1xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x2x4xf32>
  return %0 : tensor<?x?x2x4xf32>
}

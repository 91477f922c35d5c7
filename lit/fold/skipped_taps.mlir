// A convolution skips its padding and the holes between strides, so an infinite weight gives no NaN there.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @holes
// CHECK-NEXT{LITERAL}: dense<[[[[0x7F800000]], [[1.000000e+00]], [[0x7F800000]], [[2.000000e+00]]]]>
func.func @holes() -> tensor<1x4x1x1xf32> {
  %x = "tosa.const"() <{values = dense<[[[[1.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>}> : () -> tensor<1x2x1x1xf32>
  %w = "tosa.const"() <{values = dense<[[[[0x7F800000]], [[1.0]]]]> : tensor<1x2x1x1xf32>}> : () -> tensor<1x2x1x1xf32>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %x, %w, %z, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x1x1xf32>
  return %0 : tensor<1x4x1x1xf32>
}

// CHECK-LABEL: @padding
// CHECK-NEXT{LITERAL}: dense<[[[[5.000000e+00, 1.100000e+01]]]]>
func.func @padding() -> tensor<1x1x1x2xf16> {
  %x = "tosa.const"() <{values = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf16>}> : () -> tensor<1x1x1x2xf16>
  %w = "tosa.const"() <{values = dense<[[[[0x7E00, 9.0]], [[1.0, 2.0]]], [[[9.0, 9.0]], [[3.0, 4.0]]]]> : tensor<2x2x1x2xf16>}> : () -> tensor<2x2x1x2xf16>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f16, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x2xf16>, tensor<2x2x1x2xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x2xf16>
  return %0 : tensor<1x1x1x2xf16>
}

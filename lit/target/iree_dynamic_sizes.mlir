// TARGET: iree mend
// RUN: tosa-opt --target=iree %s | FileCheck %s --implicit-check-not=tosa.depthwise_conv2d

// IREE fails on a cast that makes a size static, and on its own decomposition of this convolution.
// CHECK: tosa.slice %arg0
// CHECK: tosa.mul
func.func @main(%x: tensor<?x4xf32>, %image: tensor<?x2x2x2xi8>) -> (tensor<2x4xf32>, tensor<?x2x2x2xi32>) {
  %static = tensor.cast %x : tensor<?x4xf32> to tensor<2x4xf32>
  %w = "tosa.const"() <{values = dense<[[[[3], [-5]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %b = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.depthwise_conv2d %image, %w, %b, %z, %z {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x2x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x2x2xi32>
  return %static, %y : tensor<2x4xf32>, tensor<?x2x2x2xi32>
}

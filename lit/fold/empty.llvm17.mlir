// A huge size costs nothing beside a size of 0.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --implicit-check-not=tosa.rfft2d --implicit-check-not=tosa.tile

// CHECK: dense<2.000000e+00> : tensor<1x1x2x1xf32>

func.func @fourier() -> tensor<0x68719476736x2xf32> {
  %0 = "tosa.const"() <{value = dense<> : tensor<0x68719476736x2xf32>}> : () -> tensor<0x68719476736x2xf32>
  %r:2 = "tosa.rfft2d"(%0) : (tensor<0x68719476736x2xf32>) -> (tensor<0x68719476736x2xf32>, tensor<0x68719476736x2xf32>)
  return %r#0 : tensor<0x68719476736x2xf32>
}

func.func @kernel() -> tensor<1x1x2x1xf32> {
  %0 = "tosa.const"() <{value = dense<1.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %1 = "tosa.const"() <{value = dense<> : tensor<68719476736x0x1x1xf32>}> : () -> tensor<68719476736x0x1x1xf32>
  %2 = "tosa.const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = "tosa.depthwise_conv2d"(%0, %1, %2) {dilation = array<i64: 1, 1>, pad = array<i64: 68719476735, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xf32>, tensor<68719476736x0x1x1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  return %r : tensor<1x1x2x1xf32>
}

func.func @tile() -> tensor<68719476736x0xf32> {
  %0 = "tosa.const"() <{value = dense<> : tensor<68719476736x0xf32>}> : () -> tensor<68719476736x0xf32>
  %r = "tosa.tile"(%0) {multiples = array<i64: 1, 68719476736>} : (tensor<68719476736x0xf32>) -> tensor<68719476736x0xf32>
  return %r : tensor<68719476736x0xf32>
}

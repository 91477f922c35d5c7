// RUN: tosa-opt --tosa-integer-io --target=ethos-u --emit-text %s | FileCheck %s
// RUN: not tosa-opt --target=ethos-u --emit-text %s 2>&1 | FileCheck %s --check-prefix=ERROR

// TFLite's default float input and output around an int8 model.

// ERROR: error: func.func: @main takes or returns floats, which the target lacks
// ERROR: note: --tosa-integer-io takes off
// CHECK: @main(%arg0: tensor<1x8x8x4xi8>
func.func @main(%arg0: tensor<1x8x8x4xf32>) -> (tensor<1x8x8x4xf32>) {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<27.5> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.mul %arg0, %1, %0 : (tensor<1x8x8x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x8x8x4xf32>
  %3 = tosa.cast %2 : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xi8>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = "tosa.const"() <{values = dense<"0xea0f160aba1ef6dc1210e14adccdde2a"> : tensor<4x1x1x4xi8>}> : () -> tensor<4x1x1x4xi8>
  %6 = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %7 = tosa.conv2d %3, %5, %6, %4, %4 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xi8>, tensor<4x1x1x4xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x8x4xi32>
  %8 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %9 = "tosa.const"() <{values = dense<38> : tensor<1xi8>}> : () -> tensor<1xi8>
  %10 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %11 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %12 = tosa.rescale %7, %8, %9, %10, %11 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x8x8x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x8x8x4xi8>
  %13 = tosa.cast %12 : (tensor<1x8x8x4xi8>) -> tensor<1x8x8x4xf32>
  %14 = "tosa.const"() <{values = dense<0.25> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %15 = tosa.mul %13, %14, %0 : (tensor<1x8x8x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x8x8x4xf32>
  return %15 : tensor<1x8x8x4xf32>
}

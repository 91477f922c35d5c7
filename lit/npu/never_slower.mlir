// RUN: tosa-opt --split-input-file --target=ethos-u85 --emit-text %s | FileCheck %s

// A depthwise convolution would read these few channels of an argument in nearly empty bursts.
// CHECK-LABEL: @main
// CHECK-COUNT-2: tosa.reduce_sum
func.func @main(%x: tensor<1x128x128x3xi8>) -> tensor<1x1x1x3xi8> {
  %one = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %keep = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %shift = "tosa.const"() <{values = dense<44> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %wide = tosa.rescale %x, %one, %keep, %zero8, %zero32 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x128x128x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<1x128x128x3xi32>
  %rows = tosa.reduce_sum %wide {axis = 1 : i32} : (tensor<1x128x128x3xi32>) -> tensor<1x1x128x3xi32>
  %sums = tosa.reduce_sum %rows {axis = 2 : i32} : (tensor<1x1x128x3xi32>) -> tensor<1x1x1x3xi32>
  %mean = tosa.rescale %sums, %one, %shift, %zero32, %zero8 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x1x1x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x1x1x3xi8>
  return %mean : tensor<1x1x1x3xi8>
}

// -----

// The sum of one element folds, but both rescales are fused into it.
// CHECK-LABEL: @main
// CHECK: tosa.reduce_sum
func.func @main(%x: tensor<1x8x12x1xi16>) -> tensor<1x8x12x1xi16> {
  %one = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %keep = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %shift = "tosa.const"() <{values = dense<33> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero16 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %flipped = tosa.reverse %x {axis = 2 : i32} : (tensor<1x8x12x1xi16>) -> tensor<1x8x12x1xi16>
  %wide = tosa.rescale %flipped, %one, %keep, %zero16, %zero32 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x8x12x1xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi32>) -> tensor<1x8x12x1xi32>
  %sums = tosa.reduce_sum %wide {axis = 3 : i32} : (tensor<1x8x12x1xi32>) -> tensor<1x8x12x1xi32>
  %y = tosa.rescale %sums, %one, %shift, %zero32, %zero16 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x8x12x1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi16>) -> tensor<1x8x12x1xi16>
  return %y : tensor<1x8x12x1xi16>
}

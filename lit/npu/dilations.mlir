// Vela splits a convolution with a dilation above 2 into many. The cost model picks another form.
// RUN: tosa-opt --split-input-file --target=ethos-u85 --emit-text --check-equivalence %s | FileCheck %s

// A small dilation: zeros between the taps.
// CHECK-LABEL: @main
// CHECK: tosa.conv2d {{.*}} dilation([2, 2]) {{.*}} tensor<16x5x5x16xi8>
func.func @main(%x: tensor<1x16x16x16xi8>) -> tensor<1x16x16x16xi8> {
  %weights = "tosa.const"() <{values = dense<3> : tensor<16x3x3x16xi8>}> : () -> tensor<16x3x3x16xi8>
  %bias = "tosa.const"() <{values = dense<7> : tensor<16xi32>}> : () -> tensor<16xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sums = tosa.conv2d %x, %weights, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 4, 4>, pad = array<i64: 4, 4, 4, 4>, stride = array<i64: 1, 1>} : (tensor<1x16x16x16xi8>, tensor<16x3x3x16xi8>, tensor<16xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x16x16x16xi32>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y = tosa.rescale %sums, %multiplier, %shift, %none, %zero {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x16x16x16xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x16x16x16xi8>
  return %y : tensor<1x16x16x16xi8>
}

// -----

// A signal of one dimension: rows as long as the dilation.
// CHECK-LABEL: @main
// CHECK: tosa.conv2d {{.*}} dilation([1, 1]) {{.*}} (tensor<1x8x32x16xi8>, tensor<16x3x1x16xi8>
func.func @main(%x: tensor<1x1x256x16xi8>) -> tensor<1x1x256x16xi8> {
  %weights = "tosa.const"() <{values = dense<3> : tensor<16x1x3x16xi8>}> : () -> tensor<16x1x3x16xi8>
  %bias = "tosa.const"() <{values = dense<7> : tensor<16xi32>}> : () -> tensor<16xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sums = tosa.conv2d %x, %weights, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 32>, pad = array<i64: 0, 0, 64, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x256x16xi8>, tensor<16x1x3x16xi8>, tensor<16xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x256x16xi32>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y = tosa.rescale %sums, %multiplier, %shift, %none, %zero {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x1x256x16xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x1x256x16xi8>
  return %y : tensor<1x1x256x16xi8>
}

// -----

// The outer taps see only padding.
// CHECK-LABEL: @main
// CHECK: tosa.conv2d {{.*}} dilation([1, 1]) {{.*}} tensor<16x1x1x16xi8>
func.func @main(%x: tensor<1x12x12x16xi8>) -> tensor<1x12x12x16xi8> {
  %weights = "tosa.const"() <{values = dense<3> : tensor<16x3x3x16xi8>}> : () -> tensor<16x3x3x16xi8>
  %bias = "tosa.const"() <{values = dense<7> : tensor<16xi32>}> : () -> tensor<16xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sums = tosa.conv2d %x, %weights, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 12, 12>, pad = array<i64: 12, 12, 12, 12>, stride = array<i64: 1, 1>} : (tensor<1x12x12x16xi8>, tensor<16x3x3x16xi8>, tensor<16xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x12x12x16xi32>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y = tosa.rescale %sums, %multiplier, %shift, %none, %zero {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x12x12x16xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x12x12x16xi8>
  return %y : tensor<1x12x12x16xi8>
}

// No rule makes an op that TOSA lacks.
// RUN: tosa-opt --input-version=22 --tosa-optimize --tosa-validate=strict-op-spec-alignment %s | FileCheck %s

// CHECK-LABEL: @float_extrema
// CHECK-NEXT: tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32}
func.func @float_extrema(%x: tensor<4xf32>) -> tensor<4xf32> {
  %low = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %high = "tosa.const"() <{values = dense<6.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.maximum %x, %low : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %1 = tosa.minimum %0, %high : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @no_clamp_on_i32
// CHECK: tosa.maximum
func.func @no_clamp_on_i32(%x: tensor<4xi32>) -> tensor<4xi32> {
  %low = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %high = "tosa.const"() <{values = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.maximum %x, %low : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %1 = tosa.minimum %0, %high : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @no_cast_from_bool_to_float
// CHECK-COUNT-2: tosa.cast
func.func @no_cast_from_bool_to_float(%x: tensor<4xi1>) -> tensor<4xf32> {
  %0 = tosa.cast %x : (tensor<4xi1>) -> tensor<4xi8>
  %1 = tosa.cast %0 : (tensor<4xi8>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// From a float, a cast saturates. From an integer it would wrap.
// CHECK-LABEL: @saturates
// CHECK-COUNT-2: tosa.cast
func.func @saturates(%x: tensor<4xi16>) -> tensor<4xi8> {
  %0 = tosa.cast %x : (tensor<4xi16>) -> tensor<4xf32>
  %1 = tosa.cast %0 : (tensor<4xf32>) -> tensor<4xi8>
  return %1 : tensor<4xi8>
}

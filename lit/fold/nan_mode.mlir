// A NaN goes through, unless the op says to ignore it.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @clamp(
// CHECK-NEXT: dense<[0x7FC00000, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @clamp() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[0x7FC00000, 5.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.clamp %0 {min_val = -1.0 : f32, max_val = 2.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @clamp_ignore(
// CHECK-NEXT: dense<[-1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @clamp_ignore() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[0x7FC00000, 5.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.clamp %0 {min_val = -1.0 : f32, max_val = 2.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @maximum(
// CHECK-NEXT: dense<[0x7FC00000, 7.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @maximum() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[1.0, 7.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<[0x7FC00000, 5.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tosa.maximum %0, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: @minimum_ignore(
// CHECK-NEXT: dense<[1.000000e+00, 5.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @minimum_ignore() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[0x7FC00000, 5.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<[1.0, 7.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tosa.minimum %0, %1 {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: @reduce_ignore(
// CHECK-NEXT: dense<5.000000e+00> : tensor<1xf32>
// CHECK-NEXT: return
func.func @reduce_ignore() -> tensor<1xf32> {
  %0 = "tosa.const"() <{values = dense<[0x7FC00000, 5.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reduce_max %0 {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

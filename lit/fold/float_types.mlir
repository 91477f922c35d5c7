// Float ops round once in their own type, to nearest even, and keep subnormals.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @f64(
// CHECK-NEXT: dense<[0.33333333333333331, -1.250000e-01]> : tensor<2xf64>
// CHECK-NEXT: return
func.func @f64() -> tensor<2xf64> {
  %0 = "tosa.const"() <{values = dense<[3.0, -8.0]> : tensor<2xf64>}> : () -> tensor<2xf64>
  %1 = tosa.reciprocal %0 : (tensor<2xf64>) -> tensor<2xf64>
  return %1 : tensor<2xf64>
}

// CHECK-LABEL: @f32(
// CHECK-NEXT: dense<[0.333333343, 0xFF800000, 0.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: return
func.func @f32() -> tensor<3xf32> {
  %0 = "tosa.const"() <{values = dense<[3.0, -0.0, 0x7F800000]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %1 = tosa.reciprocal %0 : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @f16_ties(
// CHECK-NEXT: dense<[2.048000e+03, 2.052000e+03, 0x7C00]> : tensor<3xf16>
// CHECK-NEXT: return
func.func @f16_ties() -> tensor<3xf16> {
  %0 = "tosa.const"() <{values = dense<[2048.0, 2050.0, 65504.0]> : tensor<3xf16>}> : () -> tensor<3xf16>
  %1 = "tosa.const"() <{values = dense<[1.0, 1.0, 16.0]> : tensor<3xf16>}> : () -> tensor<3xf16>
  %2 = tosa.add %0, %1 : (tensor<3xf16>, tensor<3xf16>) -> tensor<3xf16>
  return %2 : tensor<3xf16>
}

// CHECK-LABEL: @bf16_ties(
// CHECK-NEXT: dense<[2.560000e+02, 2.600000e+02]> : tensor<2xbf16>
// CHECK-NEXT: return
func.func @bf16_ties() -> tensor<2xbf16> {
  %0 = "tosa.const"() <{values = dense<[256.0, 258.0]> : tensor<2xbf16>}> : () -> tensor<2xbf16>
  %1 = "tosa.const"() <{values = dense<1.0> : tensor<2xbf16>}> : () -> tensor<2xbf16>
  %2 = tosa.add %0, %1 : (tensor<2xbf16>, tensor<2xbf16>) -> tensor<2xbf16>
  return %2 : tensor<2xbf16>
}

// CHECK-LABEL: @subnormal(
// CHECK-NEXT: dense<[5.87747175E-39, 2.802600e-45]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @subnormal() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[0x00800000, 0x00000003]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<0.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// CHECK-LABEL: @new_nan_is_positive(
// CHECK-NEXT: dense<[0x7FC00000, -2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @new_nan_is_positive() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[0x7F800000, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<[0x7F800000, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tosa.sub %0, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: @rsqrt(
// CHECK-NEXT: dense<[5.000000e-01, 0x7F800000, 0x7FC00000]> : tensor<3xf32>
// CHECK-NEXT: return
func.func @rsqrt() -> tensor<3xf32> {
  %0 = "tosa.const"() <{values = dense<[4.0, 0.0, -1.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %1 = tosa.rsqrt %0 : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @pow_of_a_negative_base(
// CHECK-NEXT: dense<[-8.000000e+00, 3.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @pow_of_a_negative_base() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[-2.0, 9.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<[3.0, 0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tosa.pow %0, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// Casts between each kind of element type.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @float_to_int_saturates(
// CHECK-NEXT: dense<[0, 2, -2, 127, -128]> : tensor<5xi8>
// CHECK-NEXT: return
func.func @float_to_int_saturates() -> tensor<5xi8> {
  %0 = "tosa.const"() <{values = dense<[0.5, 1.5, -2.5, 300.0, -300.0]> : tensor<5xf32>}> : () -> tensor<5xf32>
  %1 = tosa.cast %0 : (tensor<5xf32>) -> tensor<5xi8>
  return %1 : tensor<5xi8>
}

// CHECK-LABEL: @int_to_float_rounds(
// CHECK-NEXT: dense<[0x4B800000, 0x4B800002]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @int_to_float_rounds() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[16777217, 16777219]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.cast %0 : (tensor<2xi32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @narrowing_wraps(
// CHECK-NEXT: dense<[1, -128]> : tensor<2xi8>
// CHECK-NEXT: return
func.func @narrowing_wraps() -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<[257, 128]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.cast %0 : (tensor<2xi32>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @to_bool(
// CHECK-NEXT: dense<[false, true, true]> : tensor<3xi1>
// CHECK-NEXT: return
func.func @to_bool() -> tensor<3xi1> {
  %0 = "tosa.const"() <{values = dense<[0, 256, -1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = tosa.cast %0 : (tensor<3xi32>) -> tensor<3xi1>
  return %1 : tensor<3xi1>
}

// CHECK-LABEL: @from_bool(
// CHECK-NEXT: dense<[1, 0]> : tensor<2xi8>
// CHECK-NEXT: return
func.func @from_bool() -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<[true, false]> : tensor<2xi1>}> : () -> tensor<2xi1>
  %1 = tosa.cast %0 : (tensor<2xi1>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @from_unsigned(
// CHECK-NEXT: dense<[255, 1]> : tensor<2xi32>
// CHECK-NEXT: return
func.func @from_unsigned() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[255, 1]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = tosa.cast %0 : (tensor<2xui8>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @f64_to_f16_rounds_once(
// CHECK-NEXT: dense<[1.000980e+00, 1.000000e+00]> : tensor<2xf16>
// CHECK-NEXT: return
func.func @f64_to_f16_rounds_once() -> tensor<2xf16> {
  %0 = "tosa.const"() <{values = dense<[1.0004882812500002, 1.0]> : tensor<2xf64>}> : () -> tensor<2xf64>
  %1 = tosa.cast %0 : (tensor<2xf64>) -> tensor<2xf16>
  return %1 : tensor<2xf16>
}

// CHECK-LABEL: @to_e4m3(
// CHECK-NEXT: dense<[1.600000e+01, 2.000000e+01]> : tensor<2xf8E4M3FN>
// CHECK-NEXT: return
func.func @to_e4m3() -> tensor<2xf8E4M3FN> {
  %0 = "tosa.const"() <{values = dense<[17.0, 19.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.cast %0 : (tensor<2xf32>) -> tensor<2xf8E4M3FN>
  return %1 : tensor<2xf8E4M3FN>
}

// CHECK-LABEL: @from_e5m2(
// CHECK-NEXT: dense<[1.52587891E-5, 5.734400e+04]> : tensor<2xf32>
// CHECK-NEXT: return
func.func @from_e5m2() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[0x01, 0x7B]> : tensor<2xf8E5M2>}> : () -> tensor<2xf8E5M2>
  %1 = tosa.cast %0 : (tensor<2xf8E5M2>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// Clamps that do nothing go, and two that overlap become one.
// RUN: tosa-opt --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @whole_range(
// CHECK-NEXT: return %arg0
func.func @whole_range(%x: tensor<2xui8>) -> tensor<2xui8> {
  %r = tosa.clamp %x {min_val = 0 : ui8, max_val = 255 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// CHECK-LABEL: @infinite(
// CHECK-NEXT: return %arg0
func.func @infinite(%x: tensor<2xf16>) -> tensor<2xf16> {
  %r = tosa.clamp %x {min_val = 0xFC00 : f16, max_val = 0x7C00 : f16} : (tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// CHECK-LABEL: @unsigned_pair(
// CHECK-NEXT: tosa.clamp %arg0 {max_val = 100 : ui8, min_val = 10 : ui8}
func.func @unsigned_pair(%x: tensor<2xui8>) -> tensor<2xui8> {
  %0 = tosa.clamp %x {min_val = 10 : ui8, max_val = 200 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  %r = tosa.clamp %0 {min_val = 5 : ui8, max_val = 100 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// CHECK-LABEL: @inner_ignores_nan(
// CHECK-NEXT: tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 1.000000e+00 : f32, nan_mode = IGNORE}
func.func @inner_ignores_nan(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.clamp %0 {min_val = 1.0 : f32, max_val = 8.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @disjoint(
// CHECK-NEXT: tosa.clamp %arg0
// CHECK-NEXT: tosa.clamp %0
func.func @disjoint(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %x {min_val = 1 : i8, max_val = 2 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.clamp %0 {min_val = 5 : i8, max_val = 6 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

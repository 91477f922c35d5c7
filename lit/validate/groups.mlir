// Errors of one kind are shown as one, with the pass that mends them. --verify-diagnostics sees each.
// RUN: not tosa-opt --tosa-validate %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: tosa-opt --tosa-validate --verify-diagnostics %s

// CHECK: error: tosa.cast: expected an element type of TOSA 1.0, found f64
// CHECK: note: 2 more errors of this kind
// CHECK-NEXT: note: --tosa-legalize or --tosa-narrow-f64-to-f32 narrows f64
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@+1 {{f64}}
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  // expected-error@+1 {{f64}}
  %1 = tosa.abs %0 : (tensor<2xf64>) -> tensor<2xf64>
  // expected-error@+1 {{f64}}
  %2 = tosa.cast %1 : (tensor<2xf64>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// f64 narrows where it only rounds on its way from floats to floats. Strict floats do not round.
// RUN: tosa-opt --input-version=22 --split-input-file --verify-diagnostics --tosa-narrow-f64-to-f32 %s | FileCheck %s --implicit-check-not=f64
// RUN: not tosa-opt --input-version=22 --split-input-file --strict-float --tosa-narrow-f64-to-f32=aggressive-rewrite %s 2>&1 | FileCheck %s --check-prefix=STRICT

// STRICT: error: tosa.reduce_sum: cannot be narrowed safely
// CHECK: @variance(
func.func @variance(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<2xf64>) -> tensor<1xf64>
  %2 = tosa.sub %0, %1 : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.mul %2, %2, %3 : (tensor<2xf64>, tensor<2xf64>, tensor<1xi8>) -> tensor<2xf64>
  %5 = tosa.cast %4 : (tensor<2xf64>) -> tensor<2xf32>
  return %5 : tensor<2xf32>
}

// -----

// CHECK: @exact_comparison(
func.func @exact_comparison(%x: tensor<2xf32>) -> tensor<2xi1> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = "tosa.const"() <{values = dense<0xFFF0000000000000> : tensor<1xf64>}> : () -> tensor<1xf64>
  %2 = tosa.equal %0, %1 : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xi1>
  return %2 : tensor<2xi1>
}

// -----

// CHECK: @softmax(
func.func @softmax(%x: tensor<2xf32>) -> tensor<1xf32> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = tosa.reduce_max %0 {axis = 0 : i32} : (tensor<2xf64>) -> tensor<1xf64>
  %2 = tosa.sub %0, %1 : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  %3 = tosa.exp %2 : (tensor<2xf64>) -> tensor<2xf64>
  %4 = tosa.reduce_sum %3 {axis = 0 : i32} : (tensor<2xf64>) -> tensor<1xf64>
  %5 = tosa.cast %4 : (tensor<1xf64>) -> tensor<1xf32>
  return %5 : tensor<1xf32>
}

// -----

// The nearest f32 to 0.1 is greater than 0.1, and not greater than itself.
func.func @rounded_threshold(%x: tensor<2xf32>) -> tensor<2xi1> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = "tosa.const"() <{values = dense<0.1> : tensor<1xf64>}> : () -> tensor<1xf64>
  // expected-error@+1 {{a whole number or a truth value}}
  %2 = tosa.greater %0, %1 : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xi1>
  return %2 : tensor<2xi1>
}

// -----

func.func @rounded_integer(%x: tensor<2xf32>) -> tensor<2xi32> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %0, %0, %1 : (tensor<2xf64>, tensor<2xf64>, tensor<1xi8>) -> tensor<2xf64>
  // expected-error@+1 {{a whole number or a truth value}}
  %3 = tosa.cast %2 : (tensor<2xf64>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}

// -----

// exp(100) is finite only in f64.
func.func @softplus(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  // expected-error@+1 {{may overflow f32}}
  %1 = tosa.exp %0 : (tensor<2xf64>) -> tensor<2xf64>
  %2 = "tosa.const"() <{values = dense<1.0> : tensor<1xf64>}> : () -> tensor<1xf64>
  %3 = tosa.add %1, %2 : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  %4 = tosa.log %3 : (tensor<2xf64>) -> tensor<2xf64>
  %5 = tosa.cast %4 : (tensor<2xf64>) -> tensor<2xf32>
  return %5 : tensor<2xf32>
}

// -----

func.func @tiny_bound(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  // expected-error@+1 {{f32 cannot hold 1.000000e-100}}
  %1 = tosa.clamp %0 {min_val = 1.0e-100 : f64, max_val = 1.0 : f64} : (tensor<2xf64>) -> tensor<2xf64>
  %2 = tosa.log %1 : (tensor<2xf64>) -> tensor<2xf64>
  %3 = tosa.cast %2 : (tensor<2xf64>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

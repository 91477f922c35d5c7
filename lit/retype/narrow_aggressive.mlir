// Narrowing that may lose data is refused, unless `aggressive-rewrite` asks for it.
// RUN: not tosa-opt --split-input-file --tosa-narrow-i64-to-i32 --tosa-narrow-f64-to-f32 %s 2>&1 | FileCheck %s --check-prefix=SAFE
// RUN: tosa-opt --split-input-file --tosa-narrow-i64-to-i32=aggressive-rewrite --tosa-narrow-f64-to-f32=aggressive-rewrite %s | FileCheck %s

// SAFE: error: tosa.add: cannot be narrowed safely: an argument may need all the bits of i64
// CHECK: tosa.add %0, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
func.func @arithmetic(%x: tensor<2xi64>) {
  %0 = tosa.add %x, %x : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return
}

// -----

// SAFE: i32 cannot hold -5000000000
// CHECK: dense<[1, -2147483648]> : tensor<2xi32>
func.func @large_integer() {
  %0 = "tosa.const"() <{values = dense<[1, -5000000000]> : tensor<2xi64>}> : () -> tensor<2xi64>
  return
}

// -----

// SAFE: error: tosa.argmax: cannot be narrowed safely
// CHECK: tosa.argmax {{.*}} -> tensor<1xi32>
func.func @long_axis(%x: tensor<1x3000000000xi8>) {
  %0 = tosa.argmax %x {axis = 1 : i32} : (tensor<1x3000000000xi8>) -> tensor<1xi64>
  return
}

// -----

// SAFE: f32 cannot hold 1.000000e-01
// CHECK: dense<1.000000e-01> : tensor<2xf32>
func.func @visible_precision() -> tensor<2xf64> {
  %0 = "tosa.const"() <{values = dense<0.1> : tensor<2xf64>}> : () -> tensor<2xf64>
  return %0 : tensor<2xf64>
}

// -----

// SAFE: f32 cannot hold 1.000000e+300
// CHECK: dense<0x7F800000> : tensor<2xf32>
func.func @large_float() {
  %0 = "tosa.const"() <{values = dense<1.0e300> : tensor<2xf64>}> : () -> tensor<2xf64>
  return
}

// f64 holds every i32, so 1700000001 gives 1700000002. In f32 it would give 1700000000.
// RUN: not tosa-opt --tosa-narrow-f64-to-f32 %s 2>&1 | FileCheck %s

// CHECK: error: tosa.cast: cannot be narrowed safely: f32 cannot hold every integer
func.func @main(%x: tensor<2xi32>) -> (tensor<2xi32>) {
  %w = tosa.cast %x : (tensor<2xi32>) -> tensor<2xf64>
  %c = "tosa.const"() <{values = dense<1.0> : tensor<1xf64>}> : () -> tensor<1xf64>
  %q = tosa.add %w, %c : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  %o = tosa.cast %q : (tensor<2xf64>) -> tensor<2xi32>
  return %o : tensor<2xi32>
}

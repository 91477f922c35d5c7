// log(0 + 1e-100) is -230.3. In f32 the constant would be 0, and the result -inf.
// RUN: not tosa-opt --target=iree %s 2>&1 | FileCheck %s

// CHECK: error: tosa.const: cannot be narrowed safely: f32 cannot hold 1.000000e-100
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>) {
  %w = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %e = "tosa.const"() <{values = dense<1.0e-100> : tensor<1xf64>}> : () -> tensor<1xf64>
  %a = tosa.add %w, %e : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  %l = tosa.log %a : (tensor<2xf64>) -> tensor<2xf64>
  %o = tosa.cast %l : (tensor<2xf64>) -> tensor<2xf32>
  return %o : tensor<2xf32>
}

// (id * 1000003) % 50021 is 45271 for the id 30000, and -3919 on 32 bits, although every argument,
// constant and result fits. The option that the error names accepts that.
// RUN: not tosa-opt --target=tosa-1.0 -o %t %s 2>&1 | FileCheck %s
// RUN: tosa-opt --tosa-narrow-i64-to-i32="aggressive-rewrite convert-function-boundaries" --target=tosa-1.0 -o %t %s

// CHECK: error: tosa.mul: cannot be narrowed safely: its result may need 52 bits
// CHECK: --tosa-narrow-i64-to-i32="aggressive-rewrite convert-function-boundaries"
func.func @main(%x: tensor<2xi32>) -> (tensor<2xi32>) {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<1000003> : tensor<1xi64>}> : () -> tensor<1xi64>
  %n = "tosa.const"() <{values = dense<50021> : tensor<1xi64>}> : () -> tensor<1xi64>
  %w = tosa.cast %x : (tensor<2xi32>) -> tensor<2xi64>
  %p = tosa.mul %w, %a, %s : (tensor<2xi64>, tensor<1xi64>, tensor<1xi8>) -> tensor<2xi64>
  %q = tosa.intdiv %p, %n : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi64>
  %m = tosa.mul %q, %n, %s : (tensor<2xi64>, tensor<1xi64>, tensor<1xi8>) -> tensor<2xi64>
  %r = tosa.sub %p, %m : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %o = tosa.cast %r : (tensor<2xi64>) -> tensor<2xi32>
  return %o : tensor<2xi32>
}

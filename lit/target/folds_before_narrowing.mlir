// The product of two constants is 86,400,000,000, which would wrap on 32 bits.
// RUN: tosa-opt --target=iree --run %s | FileCheck %s

// CHECK: dense<8.640000e+10>
func.func @main() -> (tensor<1xf32>) {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<86400> : tensor<1xi64>}> : () -> tensor<1xi64>
  %b = "tosa.const"() <{values = dense<1000000> : tensor<1xi64>}> : () -> tensor<1xi64>
  %p = tosa.mul %a, %b, %s : (tensor<1xi64>, tensor<1xi64>, tensor<1xi8>) -> tensor<1xi64>
  %f = tosa.cast %p : (tensor<1xi64>) -> tensor<1xf32>
  return %f : tensor<1xf32>
}

// A mask of the lowest i64 that is cast to f32 keeps its value, since the constants are cast first.
// RUN: tosa-opt --target=iree --check-equivalence %s | FileCheck %s --implicit-check-not=i64

// CHECK: -9.22337203E+18
func.func @main(%m: tensor<8xi1>, %x: tensor<8xf32>) -> (tensor<8xf32>) {
  %a = "tosa.const"() <{values = dense<-9223372036854775808> : tensor<1xi64>}> : () -> tensor<1xi64>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
  %p = tosa.select %m, %z, %a : (tensor<8xi1>, tensor<1xi64>, tensor<1xi64>) -> tensor<8xi64>
  %o = tosa.cast %p : (tensor<8xi64>) -> tensor<8xf32>
  %r = tosa.add %x, %o : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// Beside an op in generic form, two spaces before a colon are no mark of LLVM 24.
// RUN: tosa-opt %s | FileCheck %s

// CHECK: "tosa.const"() <{values =
func.func @aligned() -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<3> : tensor<2xi8>}> : () -> tensor<2xi8>
  %0 = tosa.cast %c  : (tensor<2xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// Here only a transpose may make sizes exact, so `abs` cannot take the argument directly.
// RUN: tosa-opt --input-version=17 --tosa-reduce-transposes %s | FileCheck %s

// CHECK: "tosa.transpose"
// CHECK-NEXT: "tosa.abs"
// CHECK-NEXT: "tosa.transpose"
func.func @f(%x: tensor<?x?xf32>) -> tensor<2x3xf32> {
  %p = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tosa.transpose"(%x, %p) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tosa.abs"(%0) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = "tosa.transpose"(%1, %p) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

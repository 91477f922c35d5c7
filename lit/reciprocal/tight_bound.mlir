// The scaled form is not used where the program asks for less error than it promises.
// RUN: tosa-opt --tosa-scale-reciprocal=max-ulp=2.4 %s | FileCheck %s

// CHECK-LABEL: @variable
// CHECK: tosa.reciprocal %arg0
// CHECK-NEXT: tosa.mul
// CHECK-NEXT: return
func.func @variable(%b: tensor<2xf32>, %a: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @one
// CHECK: tosa.reciprocal %arg0
// CHECK-NEXT: tosa.mul
// CHECK-NEXT: return
func.func @one(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

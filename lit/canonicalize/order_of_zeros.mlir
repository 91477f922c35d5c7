// Of 0.0 and -0.0, a float minimum takes its second operand, so the order of its operands counts.
// RUN: tosa-opt --strict-float --canonicalize --cse %s | FileCheck %s

// CHECK: tosa.minimum %[[ZERO:[0-9]+]], %arg0
// CHECK-NEXT: tosa.minimum %arg0, %[[ZERO]]
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %c = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.minimum %c, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.minimum %x, %c : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

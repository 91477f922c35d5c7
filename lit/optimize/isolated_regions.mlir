// Regions that used no value from outside still use none, as the specification requires.
// RUN: tosa-opt --tosa-optimize %s | FileCheck %s

// CHECK-LABEL: @isolated
// CHECK-NEXT: tosa.cond_if
// CHECK-NEXT: ^bb0(%[[X:.*]]: tensor<2xf32>)
// CHECK-NEXT: %[[A:.*]] = "tosa.const"
// CHECK-NEXT: tosa.add %[[X]], %[[A]]
// CHECK: ^bb0(%[[Y:.*]]: tensor<2xf32>)
// CHECK-NEXT: %[[B:.*]] = "tosa.const"
// CHECK-NEXT: tosa.sub %[[Y]], %[[B]]
func.func @isolated(%p: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.cond_if"(%p, %x) ({
  ^bb0(%y: tensor<2xf32>):
    %1 = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %2 = tosa.add %y, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %2 : tensor<2xf32>
  }, {
  ^bb0(%y: tensor<2xf32>):
    %1 = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %2 = tosa.sub %y, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %2 : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

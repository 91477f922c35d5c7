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

// An op that stays is not merged with an equal op outside either.
// CHECK-LABEL: @equal_ops
// CHECK: tosa.tile
// CHECK: tosa.cond_if
// CHECK: tosa.tile
func.func @equal_ops(%p: tensor<i1>, %x: tensor<80000xi8>) -> (tensor<80000xi8>, tensor<80000xi8>) {
  %pair = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %times = tosa.const_shape {values = dense<40000> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %pair, %times : (tensor<2xi8>, !tosa.shape<1>) -> tensor<80000xi8>
  %1 = "tosa.cond_if"(%p, %x) ({
  ^bb0(%y: tensor<80000xi8>):
    %2 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
    %3 = tosa.const_shape {values = dense<40000> : tensor<1xindex>} : () -> !tosa.shape<1>
    %4 = tosa.tile %2, %3 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<80000xi8>
    tosa.yield %4 : tensor<80000xi8>
  }, {
  ^bb0(%y: tensor<80000xi8>):
    tosa.yield %y : tensor<80000xi8>
  }) : (tensor<i1>, tensor<80000xi8>) -> tensor<80000xi8>
  return %0, %1 : tensor<80000xi8>, tensor<80000xi8>
}

// Each group needs the `cond_if` before it, and also an op that did not wait for that.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --implicit-check-not=tosa.cond_if

// CHECK: dense<{{\[\[}}400000, 800000]]>
// CHECK-NEXT: return
func.func @main() -> tensor<1x2xi32> {
  %yes = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %x = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %row = "tosa.const"() <{values = dense<[[2, 4]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %times = tosa.const_shape {values = dense<[100000, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %large = tosa.tile %row, %times : (tensor<1x2xi32>, !tosa.shape<2>) -> tensor<100000x2xi32>
  %0 = tosa.abs %x : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %1 = tosa.add %0, %x : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
  %2 = "tosa.cond_if"(%yes, %1) ({
  ^bb0(%a: tensor<1x2xi32>):
    tosa.yield %a : tensor<1x2xi32>
  }, {
  ^bb0(%a: tensor<1x2xi32>):
    tosa.yield %a : tensor<1x2xi32>
  }) : (tensor<i1>, tensor<1x2xi32>) -> tensor<1x2xi32>
  %3 = tosa.add %large, %2 : (tensor<100000x2xi32>, tensor<1x2xi32>) -> tensor<100000x2xi32>
  %4 = tosa.reduce_sum %3 {axis = 0 : i32} : (tensor<100000x2xi32>) -> tensor<1x2xi32>
  return %4 : tensor<1x2xi32>
}

// A reduction of a shared constant folds only on request.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --check-prefix=STAYS
// RUN: tosa-opt --tosa-layerwise-constant-fold=aggressive-reduce-constant %s | FileCheck %s

// STAYS: tosa.reduce_sum
// CHECK: dense<6> : tensor<1xi32>
// CHECK-NOT: tosa.reduce_sum
func.func @main() -> (tensor<3xi32>, tensor<1xi32>) {
  %0 = "tosa.const"() <{values = dense<[1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<3xi32>) -> tensor<1xi32>
  return %0, %1 : tensor<3xi32>, tensor<1xi32>
}

// The first rule: each operand must be a splat, or have no other user.
// RUN: tosa-opt --tosa-layerwise-constant-fold=subgraphs=false %s | FileCheck %s

// CHECK-LABEL: @shared_stays
// CHECK: tosa.reciprocal
func.func @shared_stays() -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @shared_splat
// CHECK-DAG: %[[OLD:[0-9]+]] = {{.*}}dense<2.000000e+00>
// CHECK-DAG: %[[NEW:[0-9]+]] = {{.*}}dense<5.000000e-01>
// CHECK-NEXT: return %[[OLD]], %[[NEW]]
func.func @shared_splat() -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = "tosa.const"() <{values = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @used_twice_by_one_op
// CHECK-NEXT: dense<[4.000000e+00, 8.000000e+00]>
// CHECK-NEXT: return
func.func @used_twice_by_one_op() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.add %0, %0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @other_user_is_dead
// CHECK-NEXT: dense<[5.000000e-01, 2.500000e-01]>
// CHECK-NEXT: return
func.func @other_user_is_dead() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  %dead = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// Tensors of numbers become tosa.const. Scalars and index tensors stay.
// RUN: tosa-opt --tosa-arith-const-to-tosa-const %s | FileCheck %s

// CHECK-DAG: "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}>
// CHECK-DAG: "tosa.const"() <{values = dense_resource<absent> : tensor<2xf32>}>
// CHECK-DAG: arith.constant 1 : i32
// CHECK-DAG: arith.constant dense<1> : tensor<2xindex>
func.func @constants() -> (tensor<2xi32>, tensor<2xf32>, i32, tensor<2xindex>) {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %1 = arith.constant dense_resource<absent> : tensor<2xf32>
  %2 = arith.constant 1 : i32
  %3 = arith.constant dense<1> : tensor<2xindex>
  return %0, %1, %2, %3 : tensor<2xi32>, tensor<2xf32>, i32, tensor<2xindex>
}

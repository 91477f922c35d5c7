// The sizes of a group come from its constants where its types leave them open.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @small
// CHECK-NEXT: dense<[2, 0]> : tensor<2xi32>
// CHECK-NEXT: tensor.cast
// CHECK-NEXT: return
func.func @small() -> tensor<*xi32> {
  %0 = "tosa.const"() <{values = dense<[1, -2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.abs %0 : (tensor<2xi32>) -> tensor<?xi32>
  %2 = tosa.add %0, %1 : (tensor<2xi32>, tensor<?xi32>) -> tensor<*xi32>
  return %2 : tensor<*xi32>
}

// CHECK-LABEL: @grows
// CHECK: tosa.abs
// CHECK: tosa.tile
func.func @grows() -> tensor<?xi32> {
  %0 = "tosa.const"() <{values = dense<[1, -2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.abs %0 : (tensor<2xi32>) -> tensor<?xi32>
  %2 = tosa.concat %0, %1 {axis = 0 : i32} : (tensor<2xi32>, tensor<?xi32>) -> tensor<?xi32>
  %times = tosa.const_shape {values = dense<5000> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.tile %2, %times : (tensor<?xi32>, !tosa.shape<1>) -> tensor<?xi32>
  return %3 : tensor<?xi32>
}

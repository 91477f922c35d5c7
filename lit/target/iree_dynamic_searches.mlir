// TARGET: iree mend
// ARGUMENTS: [[[0, 0, 0], [0, 1, 0.5]]]
// RUN: tosa-opt --target=iree %s | FileCheck %s

// With several dynamic sizes, IREE compiles a second search only if it waits for the first.
// CHECK: %[[LOG:.*]] = tosa.log
// CHECK: %[[FIRST:.*]] = tosa.reduce_max %[[LOG]]
// CHECK: tosa.maximum %[[LOG]], %[[FIRST]]
// CHECK: tosa.reduce_max
func.func @main(%x: tensor<?x?xf32>) -> tensor<?x1xf32> {
  %0 = tosa.log %x : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tosa.reduce_max %0 {axis = 1 : i32} : (tensor<?x?xf32>) -> tensor<?x1xf32>
  return %1 : tensor<?x1xf32>
}

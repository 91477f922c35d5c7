// TARGET: iree mend
// RUN: tosa-opt --target=iree %s | FileCheck %s --implicit-check-not=dense_resource

// A small resource of i1 stops iree-compile. The same data as `dense` compiles.
// CHECK: dense<[true, false, true, true]>
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>) {
  %m = "tosa.const"() <{values = dense_resource<m> : tensor<4xi1>}> : () -> tensor<4xi1>
  %0 = tosa.select %m, %a, %b : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
{-# dialect_resources: { builtin: { m: "0x0100000001000101" } } #-}

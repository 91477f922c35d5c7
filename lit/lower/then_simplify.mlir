// Lowered ops are erased when dead and merged when equal, unless they write to a buffer.
// RUN: tosa-opt --tosa-to-linalg --canonicalize --cse %s | FileCheck %s

// CHECK-NOT: math.exp
// CHECK: math.log
// CHECK-NOT: math.log
// CHECK: math.tanh
// CHECK: linalg.fill
func.func @main(%a: tensor<4xf32>, %x: f32, %m: memref<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %dead = tosa.exp %a : (tensor<4xf32>) -> tensor<4xf32>
  %0 = tosa.log %a : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.log %a : (tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.tanh %a : (tensor<4xf32>) -> tensor<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

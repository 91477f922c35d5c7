// The pipeline takes LLVM 17's ops and ranks, and what it leaves is written as in LLVM 22.
// RUN: tosa-opt --tosa-to-linalg-pipeline %s | FileCheck %s

// CHECK: linalg.transpose
// CHECK: linalg.matmul
// CHECK: arith.addf
// CHECK: tosa.const_shape
// CHECK: tosa.reshape
func.func @main(%a: tensor<2x3xf32>, %w: tensor<4x3xf32>, %bias: tensor<4xf32>) -> tensor<8xf32> {
  %0 = "tosa.fully_connected"(%a, %w, %bias) : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %1 = "tosa.add"(%0, %bias) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %2 = "tosa.reshape"(%1) <{new_shape = array<i64: 8>}> : (tensor<2x4xf32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

// The pipeline takes LLVM 17's ops and ranks, and keeps that release unless another is asked for.
// RUN: tosa-opt --tosa-to-linalg-pipeline %s | FileCheck %s --check-prefixes=CHECK,SAME
// RUN: tosa-opt --tosa-to-linalg-pipeline --output-version=22 %s | FileCheck %s --check-prefixes=CHECK,NEWER

// CHECK: linalg.transpose
// CHECK: linalg.matmul
// SAME: tensor.expand_shape %arg2 {{\[}}[0, 1]] : tensor<4xf32> into tensor<1x4xf32>
// NEWER: tensor.expand_shape %arg2 {{\[}}[0, 1]] output_shape [1, 4]
// CHECK: arith.addf
// SAME: "tosa.reshape"
// NEWER: tosa.const_shape
func.func @main(%a: tensor<2x3xf32>, %w: tensor<4x3xf32>, %bias: tensor<4xf32>) -> tensor<8xf32> {
  %0 = "tosa.fully_connected"(%a, %w, %bias) : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %1 = "tosa.add"(%0, %bias) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %2 = "tosa.reshape"(%1) <{new_shape = array<i64: 8>}> : (tensor<2x4xf32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

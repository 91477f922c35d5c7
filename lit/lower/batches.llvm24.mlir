// One batch dimension broadcasts. Any other number of them is refused, but has its shape inferred.
// RUN: not tosa-opt --input-version=24 --split-input-file --tosa-infer-shapes --tosa-to-linalg-named %s -o %t 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not tosa-opt --input-version=24 --split-input-file --tosa-infer-shapes --tosa-to-linalg-named %s | FileCheck %s
// RUN: tosa-opt --input-version=24 --split-input-file --tosa-infer-shapes %s | FileCheck %s --check-prefix=SHAPE

// CHECK: linalg.batch_matmul ins({{.*}} : tensor<?x2x3xf32>, tensor<?x3x4xf32>)
func.func @stretched(%a: tensor<1x2x3xf32>, %b: tensor<?x3x4xf32>, %z: tensor<1xf32>) {
  %0 = tosa.matmul %a, %b, %z, %z : (tensor<1x2x3xf32>, tensor<?x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  "other.use"(%0) : (tensor<*xf32>) -> ()
  return
}

// -----

// ERROR: cannot be lowered: expected a tensor of rank 3, found tensor<5x1x2x3xf32>
// SHAPE: -> tensor<5x6x2x4xf32>
func.func @two_batches(%a: tensor<5x1x2x3xf32>, %b: tensor<6x3x4xf32>, %z: tensor<1xf32>) {
  %0 = tosa.matmul %a, %b, %z, %z : (tensor<5x1x2x3xf32>, tensor<6x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// LLVM 24 multiplies matrices over any batch that broadcasts, and older releases over one dimension.
// RUN: tosa-opt --output-version=22 %s | FileCheck %s

// CHECK: tosa.reshape %arg0, {{.*}} -> tensor<6x3x4xf32>
// CHECK: tosa.reshape %arg1, {{.*}} -> tensor<1x1x4x5xf32>
// CHECK: tosa.tile {{.*}} -> tensor<2x3x4x5xf32>
// CHECK: tosa.matmul {{.*}} -> tensor<6x3x5xf32>
// CHECK: tosa.reshape {{.*}} -> tensor<2x3x3x5xf32>
func.func @batches(%a: tensor<2x3x3x4xf32>, %b: tensor<4x5xf32>) -> tensor<2x3x3x5xf32> {
  %z = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %z, %z : (tensor<2x3x3x4xf32>, tensor<4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x3x5xf32>
  return %0 : tensor<2x3x3x5xf32>
}

// A norm and a softmax stay clear of zero where they divide, so they narrow.
// RUN: tosa-opt --input-version=22 --target=iree --check-equivalence %s 2>&1 | FileCheck %s

// CHECK: narrowed f64 to f32
// CHECK: equal on
func.func @main(%x: tensor<2x4xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>) {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %epsilon = "tosa.const"() <{values = dense<1.0e-6> : tensor<1x1xf64>}> : () -> tensor<1x1xf64>
  %wide = tosa.cast %x : (tensor<2x4xf32>) -> tensor<2x4xf64>
  %squares = tosa.mul %wide, %wide, %shift : (tensor<2x4xf64>, tensor<2x4xf64>, tensor<1xi8>) -> tensor<2x4xf64>
  %sum = tosa.reduce_sum %squares {axis = 1 : i32} : (tensor<2x4xf64>) -> tensor<2x1xf64>
  %safe = tosa.add %sum, %epsilon : (tensor<2x1xf64>, tensor<1x1xf64>) -> tensor<2x1xf64>
  %root = tosa.rsqrt %safe : (tensor<2x1xf64>) -> tensor<2x1xf64>
  %norm = tosa.cast %root : (tensor<2x1xf64>) -> tensor<2x1xf32>

  %max = tosa.reduce_max %wide {axis = 1 : i32} : (tensor<2x4xf64>) -> tensor<2x1xf64>
  %shifted = tosa.sub %wide, %max : (tensor<2x4xf64>, tensor<2x1xf64>) -> tensor<2x4xf64>
  %terms = tosa.exp %shifted : (tensor<2x4xf64>) -> tensor<2x4xf64>
  %total = tosa.reduce_sum %terms {axis = 1 : i32} : (tensor<2x4xf64>) -> tensor<2x1xf64>
  %inverse = tosa.reciprocal %total : (tensor<2x1xf64>) -> tensor<2x1xf64>
  %scale = tosa.cast %inverse : (tensor<2x1xf64>) -> tensor<2x1xf32>
  return %norm, %scale : tensor<2x1xf32>, tensor<2x1xf32>
}

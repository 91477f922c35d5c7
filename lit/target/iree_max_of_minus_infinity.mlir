// TARGET: iree mend
// ARGUMENTS: [[[1, 2], [-Infinity, -Infinity]]]
// RUN: tosa-opt --target=iree %s | FileCheck %s

// The maximum of a fully masked row is -inf. IREE starts from the lowest finite value, and would give that.
// CHECK-LABEL: @main
// CHECK-COUNT-2: tosa.reduce_max
// CHECK: tosa.select
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %y = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// It does not show in a softmax, after a ReLU, or before one.
// CHECK-LABEL: @softmax
// CHECK-NOT: tosa.select
func.func @softmax(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %max = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  %less = tosa.sub %x, %max : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %exp = tosa.exp %less : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %sum = tosa.reduce_sum %exp {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  %share = tosa.reciprocal %sum : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %y = tosa.mul %exp, %share, %shift : (tensor<2x2xf32>, tensor<2x1xf32>, tensor<1xi8>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

func.func @relu(%x: tensor<2x2xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>) {
  %positive = tosa.clamp %x {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %after = tosa.reduce_max %positive {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  %max = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  %before = tosa.clamp %max {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<2x1xf32>) -> tensor<2x1xf32>
  return %after, %before : tensor<2x1xf32>, tensor<2x1xf32>
}

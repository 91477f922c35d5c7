// Reshapes move until they meet and cancel, and merge with transposes.
// RUN: tosa-opt --input-version=19 --tosa-optimize --check-equivalence %s | FileCheck %s

// A softmax uses its input twice.
// CHECK-LABEL: @through_reductions
// CHECK-NEXT: tosa.reduce_max %arg0 {axis = 2 : i32}
// CHECK-NEXT: tosa.sub
// CHECK-NEXT: return
func.func @through_reductions(%x: tensor<6x2x4xf32>) -> tensor<6x2x4xf32> {
  %0 = tosa.reshape %x {new_shape = array<i64: 2, 3, 2, 4>} : (tensor<6x2x4xf32>) -> tensor<2x3x2x4xf32>
  %1 = tosa.reduce_max %0 {axis = 3 : i32} : (tensor<2x3x2x4xf32>) -> tensor<2x3x2x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<2x3x2x4xf32>, tensor<2x3x2x1xf32>) -> tensor<2x3x2x4xf32>
  %3 = tosa.reshape %2 {new_shape = array<i64: 6, 2, 4>} : (tensor<2x3x2x4xf32>) -> tensor<6x2x4xf32>
  return %3 : tensor<6x2x4xf32>
}

// CHECK-LABEL: @split_axis_is_reduced
// CHECK-NEXT: tosa.reshape
// CHECK-NEXT: tosa.reduce_max
// CHECK-NEXT: tosa.reshape
func.func @split_axis_is_reduced(%x: tensor<6xf32>) -> tensor<3xf32> {
  %0 = tosa.reshape %x {new_shape = array<i64: 2, 3>} : (tensor<6xf32>) -> tensor<2x3xf32>
  %1 = tosa.reduce_max %0 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %2 = tosa.reshape %1 {new_shape = array<i64: 3>} : (tensor<1x3xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// CHECK-LABEL: @through_slices
// CHECK-NEXT: tosa.slice %arg0 {size = array<i64: 3, 4>, start = array<i64: 3, 0>}
// CHECK-NEXT: return
func.func @through_slices(%x: tensor<6x4xf32>) -> tensor<3x4xf32> {
  %0 = tosa.reshape %x {new_shape = array<i64: 2, 3, 4>} : (tensor<6x4xf32>) -> tensor<2x3x4xf32>
  %1 = tosa.slice %0 {start = array<i64: 1, 0, 0>, size = array<i64: 1, 3, 4>} : (tensor<2x3x4xf32>) -> tensor<1x3x4xf32>
  %2 = tosa.reshape %1 {new_shape = array<i64: 3, 4>} : (tensor<1x3x4xf32>) -> tensor<3x4xf32>
  return %2 : tensor<3x4xf32>
}

// The patches of a vision transformer.
// CHECK-LABEL: @transposes_cancel_across_a_reshape
// CHECK-NEXT: tosa.reshape %arg0
// CHECK-NEXT: return
func.func @transposes_cancel_across_a_reshape(%x: tensor<1x2x3x4xf32>) -> tensor<1x6x4xf32> {
  %to_nchw = "tosa.const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %swap = "tosa.const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = tosa.transpose %x, %to_nchw : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x4x2x3xf32>
  %1 = tosa.reshape %0 {new_shape = array<i64: 1, 4, 6>} : (tensor<1x4x2x3xf32>) -> tensor<1x4x6xf32>
  %2 = tosa.transpose %1, %swap : (tensor<1x4x6xf32>, tensor<3xi32>) -> tensor<1x6x4xf32>
  return %2 : tensor<1x6x4xf32>
}

// CHECK-LABEL: @with_an_op_between
// CHECK-NOT: tosa.transpose
// CHECK: return
func.func @with_an_op_between(%x: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %rotate = "tosa.const"() <{value = dense<[2, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %swap = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.transpose %x, %rotate : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %1 = tosa.reshape %0 {new_shape = array<i64: 4, 6>} : (tensor<4x2x3xf32>) -> tensor<4x6xf32>
  %2 = tosa.tanh %1 : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %3 = tosa.transpose %2, %swap : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  return %3 : tensor<6x4xf32>
}

// The reshape cuts across the transposed axes.
// CHECK-LABEL: @no_common_axes
// CHECK-COUNT-2: tosa.transpose
func.func @no_common_axes(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %swap = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.transpose %x, %swap : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = tosa.reshape %0 {new_shape = array<i64: 2, 3>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %2 = tosa.transpose %1, %swap : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

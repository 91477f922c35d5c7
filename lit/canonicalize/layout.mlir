// Moves that do nothing go, and those that follow each other combine.
// RUN: tosa-opt --canonicalize=test-convergence %s | FileCheck %s

!axis = !quant.uniform<i8:f32:0, {1.0, 2.0}>

// CHECK-LABEL: @one_part(
// CHECK-NEXT: tensor.cast %arg0
func.func @one_part(%x: tensor<2xf32>) -> tensor<?xf32> {
  %r = tosa.concat %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @nested_concats(
// CHECK-NEXT: tosa.concat %arg0, %arg1, %arg0, %arg0, %arg1 {
func.func @nested_concats(%x: tensor<1xf32>, %y: tensor<1xf32>) -> tensor<5xf32> {
  %0 = tosa.concat %x, %y {axis = 0 : i32} : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %1 = tosa.concat %0, %x {axis = 0 : i32} : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %r = tosa.concat %1, %0 {axis = 0 : i32} : (tensor<3xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @other_axis(
// CHECK: tosa.concat %0, %0
func.func @other_axis(%x: tensor<1x1xf32>) -> tensor<2x2xf32> {
  %0 = tosa.concat %x, %x {axis = 0 : i32} : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<2x1xf32>
  %r = tosa.concat %0, %0 {axis = 1 : i32} : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: @reshape_and_back(
// CHECK-NEXT: return %arg0
func.func @reshape_and_back(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %a = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %a : (tensor<?x4xf32>, !tosa.shape<1>) -> tensor<?xf32>
  %r = tosa.reshape %0, %b : (tensor<?xf32>, !tosa.shape<2>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: @transpose_and_back(
// CHECK-NEXT: return %arg0
func.func @transpose_and_back(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %r = tosa.transpose %0 {perms = array<i32: 2, 0, 1>} : (tensor<3x4x2xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: @transpose_of_ones(
// CHECK-NEXT: dense<[1, -1, 4]>
// CHECK-NEXT: tosa.reshape
func.func @transpose_of_ones(%x: tensor<?x1x4xf32>) -> tensor<1x?x4xf32> {
  %r = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<?x1x4xf32>) -> tensor<1x?x4xf32>
  return %r : tensor<1x?x4xf32>
}

// CHECK-LABEL: @two_dynamic_sizes(
// CHECK-NEXT: tosa.transpose
func.func @two_dynamic_sizes(%x: tensor<?x1x?xf32>) -> tensor<1x?x?xf32> {
  %r = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<?x1x?xf32>) -> tensor<1x?x?xf32>
  return %r : tensor<1x?x?xf32>
}

// CHECK-LABEL: @per_axis(
// CHECK-NEXT: tosa.transpose
func.func @per_axis(%x: tensor<2x1x3x!axis>) -> tensor<2x3x1x!axis> {
  %r = tosa.transpose %x {perms = array<i32: 0, 2, 1>} : (tensor<2x1x3x!axis>) -> tensor<2x3x1x!axis>
  return %r : tensor<2x3x1x!axis>
}

// CHECK-LABEL: @reverse_one(
// CHECK-NEXT: return %arg0
func.func @reverse_one(%x: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %r = tosa.reverse %x {axis = 0 : i32} : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}

// CHECK-LABEL: @tile_once(
// CHECK-NEXT: return %arg0
func.func @tile_once(%x: tensor<?xf32>) -> tensor<?xf32> {
  %s = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.tile %x, %s : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @pad_nothing(
// CHECK-NEXT: return %arg0
func.func @pad_nothing(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %p = tosa.const_shape {values = dense<[0, 0, 0, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.pad %x, %p, %v : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %r : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: @cast_and_back(
// CHECK-NEXT: return %arg0
func.func @cast_and_back(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tensor.cast %x : tensor<2xf32> to tensor<*xf32>
  %r = tensor.cast %0 : tensor<*xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @cast_that_asserts(
// CHECK-NEXT: tensor.cast
// CHECK-NEXT: tensor.cast
func.func @cast_that_asserts(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %x : tensor<?xf32> to tensor<2xf32>
  %r = tensor.cast %0 : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// Shapes flow forward, and a user that cannot take a more exact type gets a cast.
// RUN: tosa-opt --tosa-infer-shapes %s | FileCheck %s

// CHECK-LABEL: @one_cast_for_all_fixed_users
// CHECK-NEXT: %0 = tosa.exp %arg0 : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<4xf32> to tensor<*xf32>
// CHECK-NEXT: tosa.abs %0 : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: "other.use"(%cast)
// CHECK-NEXT: call @one_cast_callee(%cast)
// CHECK-NEXT: return %cast
func.func @one_cast_for_all_fixed_users(%x: tensor<4xf32>) -> tensor<*xf32> {
  %0 = tosa.exp %x : (tensor<4xf32>) -> tensor<*xf32>
  %1 = tosa.abs %0 : (tensor<*xf32>) -> tensor<*xf32>
  "other.use"(%0) : (tensor<*xf32>) -> ()
  call @one_cast_callee(%0) : (tensor<*xf32>) -> ()
  return %0 : tensor<*xf32>
}
func.func private @one_cast_callee(tensor<*xf32>)

// CHECK-LABEL: @declared_sizes_are_kept
// CHECK-NEXT: -> tensor<2x3xf32>
func.func @declared_sizes_are_kept(%x: tensor<2x?xf32>) {
  %0 = tosa.exp %x : (tensor<2x?xf32>) -> tensor<?x3xf32>
  return
}

// CHECK-LABEL: @through_a_cast
// CHECK-NEXT: tosa.exp %arg0 : (tensor<4xf32>) -> tensor<4xf32>
func.func @through_a_cast(%x: tensor<4xf32>) {
  %0 = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %1 = tosa.exp %0 : (tensor<?xf32>) -> tensor<?xf32>
  return
}

// CHECK-LABEL: @both_results
// CHECK-NEXT: -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)
func.func @both_results(%x: tensor<1x4x8xf32>) {
  %0:2 = tosa.rfft2d %x : (tensor<1x4x8xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  return
}

// CHECK-LABEL: @conflict_keeps_former_types
// CHECK: tosa.add %cast, %arg1 : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
func.func @conflict_keeps_former_types(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<?xf32>
  %1 = tosa.add %0, %y : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  return
}

// The window does not divide the image, which the verifier would now see.
// CHECK-LABEL: @rule_that_exact_shapes_break
// CHECK: tosa.max_pool2d %cast {{.*}} -> tensor<1x?x?x1xf32>
func.func @rule_that_exact_shapes_break(%x: tensor<1x5x5x1xf32>) {
  %0 = tosa.exp %x : (tensor<1x5x5x1xf32>) -> tensor<1x?x?x1xf32>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32>
  return
}

// `relocate` makes a new transpose, but only if that removes more.
// RUN: tosa-opt --tosa-reduce-transposes=relocate --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @two_for_one
// CHECK-NEXT: tosa.sub %arg0, %arg1
// CHECK-NEXT: tosa.transpose
// CHECK-NEXT: return
func.func @two_for_one(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = tosa.transpose %y {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %2 = tosa.sub %0, %1 : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: @needed_in_any_layout
// CHECK-NEXT: tosa.abs %arg0
// CHECK-NEXT: tosa.transpose
// CHECK-NEXT: tosa.sub
// CHECK-NEXT: return
func.func @needed_in_any_layout(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = tosa.abs %x : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = tosa.sub %0, %1 : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

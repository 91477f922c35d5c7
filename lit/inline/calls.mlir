// Calls become bodies, the result is canonicalized, and unused private functions go.
// RUN: tosa-opt --inline %s | FileCheck %s

// CHECK-LABEL: @nested(
// CHECK-NEXT: tosa.abs %arg0
// CHECK-NEXT: return
func.func @nested(%x: tensor<f32>) -> tensor<f32> {
  %r = call @twice(%x) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @regions(
// CHECK-NEXT: tosa.cond_if %arg0
// CHECK-NEXT: tosa.exp %arg1
func.func @regions(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %r = call @branch(%p, %x) : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-NOT: func.func
func.func private @twice(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @once(%x) : (tensor<f32>) -> tensor<f32>
  %r = call @once(%0) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @once(%x: tensor<f32>) -> tensor<f32> {
  %r = tosa.abs %x : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @branch(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %r = tosa.cond_if %p : tensor<i1> -> tensor<f32> {
    %t = tosa.exp %x : (tensor<f32>) -> tensor<f32>
    tosa.yield %t : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  return %r : tensor<f32>
}

func.func private @unused(%x: tensor<f32>) -> tensor<f32> {
  %r = tosa.abs %x : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

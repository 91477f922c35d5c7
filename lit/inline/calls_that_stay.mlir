// Calls that cannot be inlined stay, and so do their functions.
// RUN: tosa-opt --inline %s | FileCheck %s

// CHECK-LABEL: @main(
// CHECK-NEXT: call @declared
// CHECK-NEXT: call @marked
// CHECK-NEXT: call @plain
// CHECK-NEXT: call @ping
// CHECK-NEXT: call @unknown
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @declared(%x) : (tensor<f32>) -> tensor<f32>
  %1 = call @marked(%0) : (tensor<f32>) -> tensor<f32>
  %2 = call @plain(%1) {no_inline} : (tensor<f32>) -> tensor<f32>
  %3 = call @ping(%2) : (tensor<f32>) -> tensor<f32>
  %r = call @unknown(%3) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @declared(tensor<f32>) -> tensor<f32>

// CHECK: func.func private @marked
// CHECK-NEXT: tosa.abs
func.func private @marked(%x: tensor<f32>) -> tensor<f32> attributes {no_inline} {
  %r = call @plain(%x) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @plain(%x: tensor<f32>) -> tensor<f32> {
  %r = tosa.abs %x : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @ping(%x: tensor<f32>) -> tensor<f32> {
  %r = call @pong(%x) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @pong(%x: tensor<f32>) -> tensor<f32> {
  %r = call @ping(%x) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @unknown(%x: tensor<f32>) -> tensor<f32> {
  %r = "other.op"(%x) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// An empty `default-pipeline` leaves the inlined ops as they are.
// RUN: tosa-opt --inline=default-pipeline= %s | FileCheck %s

// CHECK-LABEL: @main(
// CHECK-NEXT: tosa.cast %arg0
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %r = call @same(%x) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @same(%x: tensor<f32>) -> tensor<f32> {
  %r = tosa.cast %x : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

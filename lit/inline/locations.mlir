// An inlined op is located at its own place, called from that of the call.
// RUN: tosa-opt --inline --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s

// CHECK-LABEL: @main(
// CHECK-NEXT: tosa.abs {{.*}} loc(callsite("abs" at "{{.*}}locations.mlir":7:8))
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %r = call @inner(%x) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func private @inner(%x: tensor<f32>) -> tensor<f32> {
  %r = tosa.abs %x : (tensor<f32>) -> tensor<f32> loc("abs")
  return %r : tensor<f32>
}

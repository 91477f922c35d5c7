// The check passes quietly, and flags that only tune mlir-opt's reports are accepted.
// RUN: tosa-opt --verify-roundtrip --mlir-print-op-on-diagnostic=false -mlir-print-assume-verified --mlir-print-op-generic=False --verify-diagnostics=true %s | FileCheck %s

// CHECK: tosa.abs %arg0
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

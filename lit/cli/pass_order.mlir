// Passes run in the order given, and as often as given.
// RUN: tosa-opt --cse --tosa-layerwise-constant-fold --cse --mlir-print-ir-after-all %s -o %t 2>&1 | FileCheck %s
// RUN: tosa-opt --cse -p 'builtin.module(tosa-layerwise-constant-fold,cse)' --mlir-print-ir-after-all %s -o %t 2>&1 | FileCheck %s

// CHECK: IR Dump After CSE (cse)
// CHECK: tosa.reciprocal
// CHECK: IR Dump After TosaLayerwiseConstantFoldPass
// CHECK-NOT: tosa.reciprocal
// CHECK: IR Dump After CSE (cse)
// CHECK-NOT: IR Dump
func.func @main() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

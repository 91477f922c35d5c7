// A pass can be named in each of the ways that mlir-opt takes.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s
// RUN: tosa-opt %s -tosa-layerwise-constant-fold -o - | FileCheck %s
// RUN: tosa-opt --tosa-layerwise-constant-fold="subgraphs=false max-growth=8" %s | FileCheck %s
// RUN: tosa-opt --pass-pipeline='builtin.module(func.func(tosa-layerwise-constant-fold{subgraphs=0}),cse)' %s | FileCheck %s
// RUN: tosa-opt -pass-pipeline 'builtin.module(any(tosa-layerwise-constant-fold))' %s | FileCheck %s
// RUN: tosa-opt %s | tosa-opt - --tosa-layerwise-constant-fold | FileCheck %s
// RUN: tosa-opt --tosa-layerwise-constant-fold -o %t %s
// RUN: tosa-opt %t | FileCheck %s

// These change nothing in the output.
// RUN: tosa-opt --tosa-layerwise-constant-fold -allow-unregistered-dialect --mlir-disable-threading %s | FileCheck %s
// RUN: tosa-opt --tosa-layerwise-constant-fold --verify-each=0 --mlir-print-op-generic=false %s | FileCheck %s

// CHECK: func.func @main
// CHECK-NEXT: dense<[5.000000e-01, 2.500000e-01]>
// CHECK-NEXT: return
func.func @main() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

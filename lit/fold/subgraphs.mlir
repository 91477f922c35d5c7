// The second rule: ops that share constants fold together, and are weighed as one op.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --check-prefixes=CHECK,FOLDS
// RUN: tosa-opt --tosa-layerwise-constant-fold=subgraphs=false %s | FileCheck %s --check-prefixes=CHECK,OFF

// CHECK-LABEL: @diamond
// FOLDS-NEXT: dense<[2.500000e+00, 3.750000e+00]>
// FOLDS-NEXT: return
// OFF: tosa.add
func.func @diamond() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[2.0, -4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  %3 = tosa.add %1, %2 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// Two constants take the place of one, and the allowance pays for the second.
// CHECK-LABEL: @fork
// OFF: tosa.reciprocal
// FOLDS-DAG: dense<[5.000000e-01, -2.500000e-01]>
// FOLDS-DAG: dense<[2.000000e+00, 4.000000e+00]>
func.func @fork() -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = "tosa.const"() <{values = dense<[2.0, -4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1, %2 : tensor<2xf32>, tensor<2xf32>
}

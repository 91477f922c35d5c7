// The second rule: ops that share constants fold together, if that leaves no more bytes behind.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --check-prefixes=CHECK,FOLDS,NO_ROOM
// RUN: tosa-opt --tosa-layerwise-constant-fold=max-growth=7 %s | FileCheck %s --check-prefixes=CHECK,FOLDS,NO_ROOM
// RUN: tosa-opt --tosa-layerwise-constant-fold=max-growth=8 %s | FileCheck %s --check-prefixes=CHECK,FOLDS,ROOM
// RUN: tosa-opt --tosa-layerwise-constant-fold=subgraphs=false %s | FileCheck %s --check-prefixes=CHECK,OFF,NO_ROOM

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

// Two constants would take the place of one.
// CHECK-LABEL: @fork
// NO_ROOM: tosa.reciprocal
// NO_ROOM: tosa.abs
// ROOM-DAG: dense<[5.000000e-01, -2.500000e-01]>
// ROOM-DAG: dense<[2.000000e+00, 4.000000e+00]>
func.func @fork() -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = "tosa.const"() <{values = dense<[2.0, -4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1, %2 : tensor<2xf32>, tensor<2xf32>
}

// Under emulation only the ops that mlir-opt evaluates fold.
// RUN: tosa-opt --emulate=22 --tosa-layerwise-constant-fold %s | FileCheck %s --check-prefixes=CHECK,SHARED
// RUN: tosa-opt --emulate=22 --tosa-layerwise-constant-fold=aggressive-reduce-constant %s | FileCheck %s --check-prefixes=CHECK,EAGER
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --check-prefix=EXACT
// EXACT-NOT: = tosa.

// CHECK-LABEL: @folds
// CHECK: dense<{{\[\[}}5.000000e-01], [2.500000e-01]]>
// CHECK-NEXT: return
func.func @folds() -> tensor<2x1xf32> {
  %0 = "tosa.const"() <{values = dense_resource<row> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<1x2xf32>) -> tensor<2x1xf32>
  %2 = tosa.reciprocal %1 : (tensor<2x1xf32>) -> tensor<2x1xf32>
  return %2 : tensor<2x1xf32>
}

// CHECK-LABEL: @stays
// CHECK: tosa.abs
// CHECK: tosa.reduce_sum
func.func @stays() -> (tensor<2xf32>, tensor<1xf32>) {
  %0 = "tosa.const"() <{values = dense<[-1.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<[5.0, 7.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  %3 = tosa.reduce_sum %1 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %2, %3 : tensor<2xf32>, tensor<1xf32>
}

// CHECK-LABEL: @shared_splat
// SHARED: tosa.reduce_sum
// EAGER: dense<15>
func.func @shared_splat() -> (tensor<5xi32>, tensor<1xi32>) {
  %0 = "tosa.const"() <{values = dense<3> : tensor<5xi32>}> : () -> tensor<5xi32>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<5xi32>) -> tensor<1xi32>
  return %0, %1 : tensor<5xi32>, tensor<1xi32>
}

{-# dialect_resources: { builtin: { row: "0x040000000000004000008040" } } #-}

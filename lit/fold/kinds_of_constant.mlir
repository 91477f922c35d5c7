// Which constants fold, and what becomes of their resources.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @arith_and_resource
// CHECK-NEXT: dense<[3.000000e+00, 6.000000e+00]>
// CHECK-NEXT: return
func.func @arith_and_resource() -> tensor<2xf32> {
  %0 = arith.constant dense<[2.0, 4.0]> : tensor<2xf32>
  %1 = "tosa.const"() <{values = dense_resource<one_two> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tosa.add %0, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: @sparse_stays
// CHECK: tosa.reciprocal
func.func @sparse_stays() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = sparse<[[1]], [2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

!quantized = tensor<2x!quant.uniform<i8:f32, 0.5>>

// CHECK-LABEL: @quantized_moves_but_does_not_compute
// CHECK-NEXT: dense<[2, -1]> : tensor<2xi8>{{.*}}!quant.uniform
// CHECK-NEXT: tosa.abs
func.func @quantized_moves_but_does_not_compute() -> !quantized {
  %0 = "tosa.const"() <{values = dense<[-1, 2]> : tensor<2xi8>}> : () -> !quantized
  %1 = tosa.reverse %0 {axis = 0 : i32} : (!quantized) -> !quantized
  %2 = tosa.abs %1 : (!quantized) -> !quantized
  return %2 : !quantized
}

// CHECK-NOT: one_two
{-#
  dialect_resources: {
    builtin: {
      one_two: "0x040000000000803F00000040"
    }
  }
#-}

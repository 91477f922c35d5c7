// TARGET: iree mend
// RUN: tosa-opt --target=iree %s 2>&1 | FileCheck %s --implicit-check-not=tosa.pow
// RUN: not tosa-opt --target=iree --strict-float %s 2>&1 | FileCheck %s --check-prefix=STRICT

// IREE gives NaN for a negative base, except with the exponents -2 to 3.
// CHECK: applied power-as-product to 1 op, which may round differently
// CHECK: tosa.reciprocal
// STRICT: error: tosa.pow: IREE gives NaN
func.func @main(%a: tensor<4xf32>) -> (tensor<4xf32>) {
  %e = "tosa.const"() <{values = dense<-3.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pow %a, %e : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

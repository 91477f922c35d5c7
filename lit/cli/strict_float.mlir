// `x + 0.0` is not `x` when `x` is -0.0, so the flag keeps the op.
// RUN: tosa-opt --canonicalize %s | FileCheck %s
// RUN: tosa-opt --canonicalize --strict-float %s | FileCheck %s --check-prefix=STRICT

// CHECK: @main
// CHECK-NEXT: return %arg0
// STRICT: tosa.add
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.add %x, %0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

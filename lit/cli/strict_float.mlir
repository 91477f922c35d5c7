// `x + 0.0` is not `x` when `x` is -0.0, so the op goes only on request. The flag overrules any request.
// RUN: tosa-opt --canonicalize --emulate=22 %s | FileCheck %s
// RUN: tosa-opt --canonicalize --fast-math %s | FileCheck %s
// RUN: tosa-opt --canonicalize %s | FileCheck %s --check-prefix=STRICT
// RUN: tosa-opt --canonicalize --emulate=22 --strict-float %s | FileCheck %s --check-prefix=STRICT
// RUN: tosa-opt --canonicalize --fast-math --strict-float %s | FileCheck %s --check-prefix=STRICT
// RUN: tosa-opt --tosa-optimize=reassociate --strict-float %s | FileCheck %s --check-prefix=STRICT

// CHECK: @main
// CHECK-NEXT: return %arg0
// STRICT: tosa.add
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.add %x, %0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

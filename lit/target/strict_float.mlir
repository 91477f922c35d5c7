// Not even a target applies a rule that rounds under --strict-float.
// RUN: tosa-opt --strict-float --target=tosa-1.0 --emit-text --print-rewrites %s 2>&1 | FileCheck %s

// CHECK-NOT: applied {{.*}}(rounding)
// CHECK: refused power-as-product (rounding)
// CHECK-NOT: applied {{.*}}(rounding)
// CHECK: = tosa.pow
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %p = "tosa.const"() <{values = dense<3.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %y = tosa.pow %x, %p : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// TARGET: iree mend
// TARGET: tosa-1.0 mend
// ARGUMENTS: [[-1.5, -1, 0.5, 1.25]]
// RUN: tosa-opt --target=iree %s | FileCheck %s
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s

// Neither consumer raises a negative base, and these exponents are too high to multiply out.
// CHECK: %[[SIZE:.*]] = tosa.abs %arg0
// CHECK: tosa.pow %[[SIZE]]
// CHECK: tosa.negate
// CHECK: tosa.select
func.func @main(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %even = "tosa.const"() <{values = dense<18.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %odd = "tosa.const"() <{values = dense<17.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pow %x, %even : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %1 = tosa.pow %x, %odd : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

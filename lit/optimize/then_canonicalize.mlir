// `--tosa-optimize` leaves a constant in its isolated branch. A `--canonicalize` after it moves the
// constant out, in the same process as in another.
// RUN: tosa-opt --strict-float --tosa-optimize --canonicalize %s | FileCheck %s
// RUN: tosa-opt --strict-float --tosa-optimize %s | tosa-opt --strict-float --canonicalize | FileCheck %s

// CHECK: tosa.const
// CHECK: tosa.cond_if
func.func @main(%p: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %r = "tosa.cond_if"(%p, %x) ({
  ^bb0(%a: tensor<2xf32>):
    %c = "tosa.const"() <{values = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    %0 = tosa.add %a, %c : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %0 : tensor<2xf32>
  }, {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %a : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

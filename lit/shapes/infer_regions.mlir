// A conditional gets what its branches agree on, and a loop what every iteration keeps.
// RUN: tosa-opt --tosa-infer-shapes %s | tosa-opt | FileCheck %s

// CHECK-LABEL: @branches
// CHECK-NEXT: tosa.cond_if {{.*}} -> tensor<?x4xf32>
// CHECK-NEXT: ^bb0(%{{.*}}: tensor<2x4xf32>)
func.func @branches(%c: tensor<i1>, %x: tensor<2x4xf32>, %y: tensor<3x4xf32>) {
  %0 = "tosa.cond_if"(%c, %x) ({
  ^bb0(%a: tensor<*xf32>):
    tosa.yield %a : tensor<*xf32>
  }, {
  ^bb0(%a: tensor<*xf32>):
    tosa.yield %y : tensor<3x4xf32>
  }) : (tensor<i1>, tensor<2x4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @branch_at_odds_with_the_result
// CHECK: tosa.yield %cast : tensor<?xf32>
func.func @branch_at_odds_with_the_result(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<3xf32>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<3xf32> {
    %1 = tosa.exp %x : (tensor<2xf32>) -> tensor<?xf32>
    tosa.yield %1 : tensor<?xf32>
  } else {
    tosa.yield %y : tensor<3xf32>
  }
  return
}

// CHECK-LABEL: @growing_loop
// CHECK: tensor.cast %0 : tensor<1x4xf32> to tensor<?x4xf32>
// CHECK: tosa.while_loop {{.*}} : (tensor<?x4xf32>) -> tensor<?x4xf32>
// CHECK: tosa.concat {{.*}} -> tensor<?x4xf32>
func.func @growing_loop(%c: tensor<i1>, %x: tensor<1x4xf32>) {
  %0 = tosa.exp %x : (tensor<1x4xf32>) -> tensor<*xf32>
  %1 = tosa.while_loop (%a = %0) : (tensor<*xf32>) -> tensor<*xf32> {
    %2 = tosa.exp %a : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<*xf32>):
    %2 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %2 : tensor<*xf32>
  }
  return
}

// The body yields 3 elements, but it may never run.
// CHECK-LABEL: @loop_that_may_not_run
// CHECK: tosa.while_loop {{.*}} -> tensor<?xf32>
func.func @loop_that_may_not_run(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<3xf32>) {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<*xf32>
  %1 = tosa.while_loop (%a = %0) : (tensor<*xf32>) -> tensor<*xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<*xf32>):
    tosa.yield %y : tensor<3xf32>
  }
  return
}

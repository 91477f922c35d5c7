// A result that is saved as a .npy file can be the argument of another run.
// RUN: tosa-opt --run=make --result %t.npy %s
// RUN: tosa-opt --run --arg %t.npy %s | FileCheck %s
// RUN: not tosa-opt --run %s 2>&1 | FileCheck %s --check-prefix=COUNT
// RUN: not tosa-opt --run=other_type --arg %t.npy %s 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: not tosa-opt --run=other_shape --arg %t.npy %s 2>&1 | FileCheck %s --check-prefix=SHAPE
// RUN: not tosa-opt --run --arg %s %s 2>&1 | FileCheck %s --check-prefix=FORMAT
// RUN: not tosa-opt --run=make --result %t.npy --result %t.2.npy %s 2>&1 | FileCheck %s --check-prefix=RESULTS
// RUN: not tosa-opt --run=missing %s 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not tosa-opt --run=undefined --arg %t.npy %s 2>&1 | FileCheck %s --check-prefix=UNDEFINED

// RESULTS: error: {{.*}}@make has 1 result, but --result is given 2 times
// NAME: error: there is no function @missing with a body, only @make, @main
func.func @make() -> tensor<3xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 0, -3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK: dense<[1, 0, 3]> : tensor<3xi32>
// COUNT: error: {{.*}}@main takes 1 argument (tensor<?xi32>), but --arg is given 0 times
// FORMAT: error: argument 0 of @main {{.*}} is not a .npy file
func.func @main(%a0: tensor<?xi32>) -> tensor<?xi32> {
  %0 = tosa.abs %a0 : (tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// TYPE: error: argument 0 of @other_type {{.*}} holds int32 where float32 is expected
func.func @other_type(%a0: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.abs %a0 : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// SHAPE: error: argument 0 of @other_shape is a tensor<4xi32>, but {{.*}} has the shape [3]
func.func @other_shape(%a0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = tosa.abs %a0 : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// UNDEFINED: error: tosa.intdiv: the result is unpredictable: a divisor is zero
func.func @undefined(%a0: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.intdiv %a0, %a0 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

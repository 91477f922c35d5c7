// Regions get and yield what their op says, and variables are used as declared.
// RUN: not tosa-opt --split-input-file --input-version=22 %s 2>&1 | FileCheck %s

func.func @f(%c: tensor<i1>, %a: tensor<f32>) {
  // CHECK: error: {{.*}}the second branch's results must be 1, found 0
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<f32> {
    tosa.yield %a : tensor<f32>
  } else {
    tosa.yield
  }
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // CHECK: error: {{.*}}its condition must be a tensor of one i1
  %0 = tosa.while_loop (%x = %a) : (tensor<f32>) -> tensor<f32> {
    tosa.yield %x : tensor<f32>
  } do {
  ^bb0(%x: tensor<f32>):
    tosa.yield %x : tensor<f32>
  }
  return
}

// -----

tosa.variable @state : tensor<2xf32>
func.func @f() {
  // CHECK: error: {{.*}}@state is a tensor<2xf32>, found tensor<3xf32>
  %0 = tosa.variable_read @state : tensor<3xf32>
  return
}

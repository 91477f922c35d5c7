// cond_if and while_loop have custom forms of their own.
// RUN: tosa-opt --split-input-file %s | FileCheck %s

// CHECK: func.func @branch(%arg0: tensor<i1>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT: %0 = tosa.cond_if %arg0 : tensor<i1> -> tensor<f32> {
// CHECK-NEXT: %1 = tosa.abs %arg1 : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: tosa.yield %1 : tensor<f32>
// CHECK-NEXT: } else {
// CHECK-NEXT: tosa.yield %arg1 : tensor<f32>
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<f32>
// CHECK-NEXT: }
func.func @branch(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tosa.cond_if"(%p) ({
    %1 = "tosa.abs"(%x) : (tensor<f32>) -> tensor<f32>
    "tosa.yield"(%1) : (tensor<f32>) -> ()
  }, {
    tosa.yield %x : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK: func.func @loop(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
// CHECK-NEXT: %0 = tosa.while_loop (%arg2 = %arg1) : (tensor<i32>) -> tensor<i32> {
// CHECK-NEXT: %1 = tosa.greater %arg0, %arg2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT: tosa.yield %1 : tensor<i1>
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: tensor<i32>):
// CHECK-NEXT: %1 = tosa.add %arg2, %arg1 : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: tosa.yield %1 : tensor<i32>
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<i32>
// CHECK-NEXT: }
func.func @loop(%n: tensor<i32>, %step: tensor<i32>) -> tensor<i32> {
  %0 = "tosa.while_loop"(%step) ({
  ^bb0(%i: tensor<i32>):
    %more = tosa.greater %n, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  }, {
  ^bb0(%i: tensor<i32>):
    %next = tosa.add %i, %step : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// -----

// CHECK: func.func @branch_with_inputs(%arg0: tensor<i1>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT: %0 = tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<f32>) -> tensor<f32> {
// CHECK-NEXT: ^bb0(%arg2: tensor<f32>):
// CHECK-NEXT: tosa.yield %arg2 : tensor<f32>
// CHECK-NEXT: } else {
// CHECK-NEXT: ^bb0(%arg2: tensor<f32>):
// CHECK-NEXT: tosa.yield %arg2 : tensor<f32>
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<f32>
// CHECK-NEXT: }
func.func @branch_with_inputs(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = tosa.cond_if %p (%a = %x) : tensor<i1> (tensor<f32>) -> tensor<f32> {
  ^bb0(%a: tensor<f32>):
    tosa.yield %a : tensor<f32>
  } else {
  ^bb0(%b: tensor<f32>):
    tosa.yield %b : tensor<f32>
  }
  return %0 : tensor<f32>
}

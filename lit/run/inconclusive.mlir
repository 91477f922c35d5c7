// The check says what it has not seen, and looks hard before it gives up.
// RUN: not tosa-opt --split-input-file --check-equivalence --emulate=22 --canonicalize %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: error: func.func: inconclusive: result 0 of @always_nan is all NaN
// CHECK: note: {{.*}}--arg
func.func @always_nan(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.sub %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.log %0 : (tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.sub %1, %1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// CHECK: error: tosa.cond_if: inconclusive: its `then` branch has changed, but never ran
// CHECK: note: {{.*}}--arg
func.func @out_of_reach(%x: tensor<f32>) -> tensor<f32> {
  %two = "tosa.const"() <{values = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %sin = tosa.sin %x : (tensor<f32>) -> tensor<f32>
  %p = tosa.greater %sin, %two : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %0 = tosa.cond_if %p : tensor<i1> -> tensor<f32> {
    %1 = tosa.abs %x : (tensor<f32>) -> tensor<f32>
    %2 = tosa.abs %1 : (tensor<f32>) -> tensor<f32>
    tosa.yield %2 : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// The arguments come to the constant that the model compares with.
// CHECK: error: func.func: result 0 of @one_value differs
func.func @one_value(%x: tensor<i32>, %y: tensor<f32>) -> tensor<f32> {
  %key = "tosa.const"() <{values = dense<123456> : tensor<i32>}> : () -> tensor<i32>
  %p = tosa.equal %x, %key : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %0 = tosa.cond_if %p : tensor<i1> -> tensor<f32> {
    %zero = "tosa.const"() <{values = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
    %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = tosa.log %zero : (tensor<f32>) -> tensor<f32>
    %3 = tosa.add %1, %y : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %2 = tosa.mul %3, %zero, %shift : (tensor<f32>, tensor<f32>, tensor<1xi8>) -> tensor<f32>
    tosa.yield %2 : tensor<f32>
  } else {
    tosa.yield %y : tensor<f32>
  }
  return %0 : tensor<f32>
}

// Differences that are easy to miss, or to blame on the wrong op. The other model is beside this file.
// RUN: not tosa-opt %s --compare %S/subtle_differences.other --run=swapped 2>&1 | FileCheck %s --check-prefix=UNSEEN
// RUN: not tosa-opt %s --compare %S/subtle_differences.other --run=outer 2>&1 | FileCheck %s --check-prefix=UNSEEN
// RUN: not tosa-opt %s --compare %S/subtle_differences.other --run=callee 2>&1 | FileCheck %s --check-prefix=UNSEEN
// RUN: not tosa-opt %s --compare %S/subtle_differences.other 2>&1 | FileCheck %s
// RUN: tosa-opt %s --compare %s

// UNSEEN: inconclusive: its `then` branch has changed, but never ran

// CHECK: result 0 of @reordered differs
// CHECK: note: tosa.erf: this is the first op
// CHECK: note: tosa.tanh: this is its place
// CHECK: result 0 of @masked differs
// CHECK: result 0 of @relu differs

func.func private @helper(%y: tensor<f32>) -> tensor<f32> {
  %0 = tosa.erf %y : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @swapped(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %bound = "tosa.const"() <{values = dense<200.0> : tensor<f32>}> : () -> tensor<f32>
  %log = tosa.log %x : (tensor<f32>) -> tensor<f32>
  %is_huge = tosa.greater %log, %bound : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %outer = tosa.erf %y : (tensor<f32>) -> tensor<f32>
  %result = tosa.cond_if %is_huge : tensor<i1> -> tensor<f32> {
    %0 = tosa.sub %x, %y : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tosa.yield %0 : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  return %result : tensor<f32>
}

func.func @outer(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %bound = "tosa.const"() <{values = dense<200.0> : tensor<f32>}> : () -> tensor<f32>
  %log = tosa.log %x : (tensor<f32>) -> tensor<f32>
  %is_huge = tosa.greater %log, %bound : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %outer = tosa.erf %y : (tensor<f32>) -> tensor<f32>
  %result = tosa.cond_if %is_huge : tensor<i1> -> tensor<f32> {
    %0 = tosa.abs %outer : (tensor<f32>) -> tensor<f32>
    tosa.yield %0 : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  return %result : tensor<f32>
}

func.func @callee(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %bound = "tosa.const"() <{values = dense<200.0> : tensor<f32>}> : () -> tensor<f32>
  %log = tosa.log %x : (tensor<f32>) -> tensor<f32>
  %is_huge = tosa.greater %log, %bound : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %outer = tosa.erf %y : (tensor<f32>) -> tensor<f32>
  %result = tosa.cond_if %is_huge : tensor<i1> -> tensor<f32> {
    %0 = func.call @helper(%y) : (tensor<f32>) -> tensor<f32>
    tosa.yield %0 : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  return %result : tensor<f32>
}

func.func @reordered(%x: tensor<4xf32>) -> tensor<4xf32> {
  %cos = tosa.cos %x : (tensor<4xf32>) -> tensor<4xf32>
  %sin = tosa.sin %x : (tensor<4xf32>) -> tensor<4xf32>
  %sum = tosa.add %cos, %sin : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %0 = tosa.erf %sum : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.sub %0, %cos : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

func.func @masked(%x: tensor<4xf32>) -> tensor<4xf32> {
  %mask = "tosa.const"() <{values = dense<[0.0, -1.0e9, -1.0e9, -1.0e9]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %0 = tosa.erf %x : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.add %0, %mask : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

func.func @relu(%x: tensor<16xf32>) -> tensor<16xf32> {
  %scale = "tosa.const"() <{values = dense<0.1> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %scale, %shift : (tensor<16xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<16xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<16xf32>) -> tensor<16xf32>
  return %1 : tensor<16xf32>
}

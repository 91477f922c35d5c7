// Pure ops that compute the same thing become one.
// RUN: tosa-opt --cse %s | FileCheck %s

// CHECK-LABEL: @commutative(
// CHECK: tosa.sub %0, %0
func.func @commutative(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = tosa.add %x, %y : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = tosa.add %y, %x : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %r = tosa.sub %0, %1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @signed_zeros(
// CHECK: tosa.sub %0, %1
func.func @signed_zeros() -> tensor<f32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tosa.const"() <{values = dense<-0.0> : tensor<f32>}> : () -> tensor<f32>
  %r = tosa.sub %0, %1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @side_effects(
// CHECK: tosa.sub %0, %1
func.func @side_effects(%x: tensor<f32>) -> tensor<f32> {
  %0 = tosa.custom %x {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<f32>) -> tensor<f32>
  %1 = tosa.custom %x {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<f32>) -> tensor<f32>
  %r = tosa.sub %0, %1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @equal_regions(
// CHECK: tosa.sub %0, %0
func.func @equal_regions(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = tosa.cond_if %p : tensor<i1> -> tensor<f32> {
    %t = tosa.exp %x : (tensor<f32>) -> tensor<f32>
    tosa.yield %t : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %1 = tosa.cond_if %p : tensor<i1> -> tensor<f32> {
    %t = tosa.exp %x : (tensor<f32>) -> tensor<f32>
    tosa.yield %t : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %r = tosa.sub %0, %1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @different_regions(
// CHECK: tosa.sub %0, %1
func.func @different_regions(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = tosa.cond_if %p : tensor<i1> -> tensor<f32> {
    %t = tosa.exp %x : (tensor<f32>) -> tensor<f32>
    tosa.yield %t : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %1 = tosa.cond_if %p : tensor<i1> -> tensor<f32> {
    %t = tosa.log %x : (tensor<f32>) -> tensor<f32>
    tosa.yield %t : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %r = tosa.sub %0, %1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @outer_is_visible(
// CHECK: tosa.cond_if
// CHECK-NEXT: tosa.yield %0
func.func @outer_is_visible(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = tosa.exp %x : (tensor<f32>) -> tensor<f32>
  %1 = tosa.cond_if %p : tensor<i1> -> tensor<f32> {
    %t = tosa.exp %x : (tensor<f32>) -> tensor<f32>
    tosa.yield %t : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %r = tosa.sub %0, %1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

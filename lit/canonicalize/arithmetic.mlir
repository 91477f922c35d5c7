// Identities of elementwise ops and reductions, and what stops them.
// RUN: tosa-opt --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @add_zero(
// CHECK-NEXT: return %arg0
func.func @add_zero(%x: tensor<?x4xi32>) -> tensor<?x4xi32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<1x4xi32>}> : () -> tensor<1x4xi32>
  %r = tosa.add %c, %x : (tensor<1x4xi32>, tensor<?x4xi32>) -> tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}

// CHECK-LABEL: @zero_minus_x(
// CHECK: tosa.sub %0, %arg0
func.func @zero_minus_x(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.sub %c, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @add_zero_to_unranked(
// CHECK: tosa.add
func.func @add_zero_to_unranked(%x: tensor<*xi32>) -> tensor<*xi32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.add %x, %c : (tensor<*xi32>, tensor<2xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// CHECK-LABEL: @scaled_one(
// CHECK-NEXT: return %arg0
func.func @scaled_one(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %c, %s : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @unknown_shift(
// CHECK: tosa.mul
func.func @unknown_shift(%x: tensor<2xi32>, %s: tensor<1xi8>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.mul %x, %c, %s : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @times_zero(
// CHECK-NEXT: dense<0> : tensor<2xi32>
// CHECK-NEXT: return
func.func @times_zero(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %c, %s : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @dynamic_times_zero(
// CHECK: tosa.mul
func.func @dynamic_times_zero(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %c, %s : (tensor<?xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @divide_by_one(
// CHECK-NEXT: return %arg0
func.func @divide_by_one(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.intdiv %x, %c : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @divide_zero(
// CHECK-NEXT: dense<0>
// CHECK-NEXT: return
func.func @divide_zero(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.intdiv %c, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @equal_to_itself(
// CHECK-NEXT: dense<true>
func.func @equal_to_itself(%x: tensor<2xi32>) -> tensor<2xi1> {
  %r = tosa.equal %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @abs_of_abs(
// CHECK-NEXT: tosa.abs %arg0
// CHECK-NEXT: return
func.func @abs_of_abs(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @negate_twice(
// CHECK-NEXT: return %arg0
func.func @negate_twice(%x: tensor<2xi32>) -> tensor<2xi32> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.negate %x, %z, %z : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r = tosa.negate %0, %z, %z : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @select_constant(
// CHECK-NEXT: return %arg0
func.func @select_constant(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %p = "tosa.const"() <{values = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
  %r = tosa.select %p, %y, %x : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @select_may_broadcast(
// CHECK: tosa.select
func.func @select_may_broadcast(%p: tensor<?xi1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.select %p, %x, %x : (tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @select_of_not(
// CHECK-NEXT: tosa.select %arg0, %arg2, %arg1
func.func @select_of_not(%p: tensor<2xi1>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.logical_not %p : (tensor<2xi1>) -> tensor<2xi1>
  %r = tosa.select %0, %x, %y : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @argmax_of_one(
// CHECK-NEXT: dense<0> : tensor<3xi32>
func.func @argmax_of_one(%x: tensor<3x1xf32>) -> tensor<3xi32> {
  %r = tosa.argmax %x {axis = 1 : i32} : (tensor<3x1xf32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @reduce_one(
// CHECK-NEXT: return %arg0
func.func @reduce_one(%x: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %r = tosa.reduce_max %x {axis = 1 : i32} : (tensor<?x1xf32>) -> tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}

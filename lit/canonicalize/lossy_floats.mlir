// Under emulation, the float identities of mlir-opt apply, although they fail for some values.
// RUN: tosa-opt --canonicalize %s | FileCheck %s --check-prefix=EXACT
// RUN: tosa-opt --tosa-optimize --emulate=22 %s | FileCheck %s --check-prefix=EXACT
// RUN: tosa-opt --canonicalize=test-convergence --emulate=22 %s | FileCheck %s

// EXACT: tosa.add
// EXACT: tosa.sub
// EXACT: tosa.mul
// EXACT: tosa.reduce_sum
// EXACT: tosa.resize
// EXACT: tosa.pad

// CHECK-LABEL: @add_zero(
// CHECK-NOT: tosa.add
// CHECK: return
func.func @add_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.add %x, %c : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @subtract_negative_zero(
// CHECK-NOT: tosa.sub
// CHECK: return
func.func @subtract_negative_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = "tosa.const"() <{values = dense<-0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.sub %x, %c : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @times_zero(
// CHECK-NOT: tosa.mul
// CHECK: return
func.func @times_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %c, %s : (tensor<2xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @sum_of_one(
// CHECK-NOT: tosa.reduce_sum
// CHECK: return
func.func @sum_of_one(%x: tensor<1xf32>) -> tensor<1xf32> {
  %r = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK-LABEL: @bilinear(
// CHECK-NOT: tosa.resize
// CHECK: return
func.func @bilinear(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %s = tosa.const_shape {values = dense<[2, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %z, %z {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xf32>
  return %r : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: @finite_pad(
// CHECK-NOT: tosa.pad
// CHECK: return
func.func @finite_pad(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %p = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %x, %p, %v : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x1xf32>
  %r = tosa.max_pool2d %0 {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x1xf32>) -> tensor<1x4x4x1xf32>
  return %r : tensor<1x4x4x1xf32>
}

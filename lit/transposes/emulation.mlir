// Under emulation only the transposes that mlir-opt removes go.
// RUN: tosa-opt --emulate=22 --tosa-reduce-transposes %s | FileCheck %s
// RUN: tosa-opt --tosa-reduce-transposes %s | FileCheck %s --check-prefix=EXACT
// EXACT-NOT: tosa.transpose

// CHECK-LABEL: @dense_bias
// CHECK-NOT: tosa.transpose
func.func @dense_bias(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %bias = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = tosa.add %0, %bias : (tensor<3x2xi32>, tensor<1x2xi32>) -> tensor<3x2xi32>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<3x2xi32>) -> tensor<2x3xi32>
  return %2 : tensor<2x3xi32>
}

// CHECK-LABEL: @shared_vector
// CHECK-NOT: tosa.transpose
func.func @shared_vector(%x: tensor<3xi32>) -> (tensor<3x1xi32>, tensor<3x1xi32>) {
  %shape = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<3xi32>, !tosa.shape<2>) -> tensor<1x3xi32>
  %1 = tosa.abs %0 : (tensor<1x3xi32>) -> tensor<1x3xi32>
  %2 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<1x3xi32>) -> tensor<3x1xi32>
  %3 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<1x3xi32>) -> tensor<3x1xi32>
  return %2, %3 : tensor<3x1xi32>, tensor<3x1xi32>
}

// CHECK-LABEL: @resource_bias
// CHECK-COUNT-2: tosa.transpose
func.func @resource_bias(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %bias = "tosa.const"() <{values = dense_resource<bias> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = tosa.add %0, %bias : (tensor<3x2xi32>, tensor<1x2xi32>) -> tensor<3x2xi32>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<3x2xi32>) -> tensor<2x3xi32>
  return %2 : tensor<2x3xi32>
}

// CHECK-LABEL: @cast
// CHECK-COUNT-2: tosa.transpose
func.func @cast(%x: tensor<2x3xi32>) -> tensor<2x3xf32> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = tosa.cast %0 : (tensor<3x2xi32>) -> tensor<3x2xf32>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

{-# dialect_resources: { builtin: { bias: "0x040000000100000002000000" } } #-}

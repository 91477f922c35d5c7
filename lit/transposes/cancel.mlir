// Transposes cancel across ops that name axes, and across constants and reshapes.
// RUN: tosa-opt --tosa-reduce-transposes --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @ops_that_name_axes
// CHECK-NOT: tosa.transpose
// CHECK: tosa.slice %arg0{{.*}} -> tensor<2x2x4xf32>
// CHECK: tosa.pad {{.*}} -> tensor<2x2x5xf32>
// CHECK: tosa.concat {{.*}}axis = 0{{.*}} -> tensor<4x2x5xf32>
// CHECK: %[[R:.*]] = tosa.reduce_max {{.*}}axis = 1{{.*}} -> tensor<4x1x5xf32>
// CHECK-NEXT: return %[[R]]
func.func @ops_that_name_axes(%x: tensor<2x3x4xf32>) -> tensor<4x1x5xf32> {
  %start = tosa.const_shape {values = dense<[0, 0, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %size = tosa.const_shape {values = dense<[4, 2, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %padding = tosa.const_shape {values = dense<[1, 0, 0, 0, 0, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %fill = "tosa.const"() <{values = dense<7.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  %1 = tosa.slice %0, %start, %size : (tensor<4x2x3xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<4x2x2xf32>
  %2 = tosa.pad %1, %padding, %fill : (tensor<4x2x2xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<5x2x2xf32>
  %3 = tosa.concat %2, %2 {axis = 1 : i32} : (tensor<5x2x2xf32>, tensor<5x2x2xf32>) -> tensor<5x4x2xf32>
  %4 = tosa.reduce_max %3 {axis = 2 : i32} : (tensor<5x4x2xf32>) -> tensor<5x4x1xf32>
  %5 = tosa.transpose %4 {perms = array<i32: 1, 2, 0>} : (tensor<5x4x1xf32>) -> tensor<4x1x5xf32>
  return %5 : tensor<4x1x5xf32>
}

// CHECK-LABEL: @resource_and_vector
// CHECK-NEXT: dense<{{..}}1, 3, 5], [2, 4, 6]]>
// CHECK-NOT: tosa.transpose
// CHECK: tosa.reshape %arg1{{.*}} -> tensor<1x3xi8>
// CHECK-NOT: tosa.transpose
func.func @resource_and_vector(%x: tensor<2x3xi8>, %v: tensor<3xi8>) -> tensor<2x3xi8> {
  %c = "tosa.const"() <{values = dense_resource<mask> : tensor<3x2xi8>}> : () -> tensor<3x2xi8>
  %shape = tosa.const_shape {values = dense<[3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %column = tosa.reshape %v, %shape : (tensor<3xi8>, !tosa.shape<2>) -> tensor<3x1xi8>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %1 = tosa.bitwise_xor %0, %c : (tensor<3x2xi8>, tensor<3x2xi8>) -> tensor<3x2xi8>
  %2 = tosa.bitwise_or %1, %column : (tensor<3x2xi8>, tensor<3x1xi8>) -> tensor<3x2xi8>
  %3 = tosa.transpose %2 {perms = array<i32: 1, 0>} : (tensor<3x2xi8>) -> tensor<2x3xi8>
  return %3 : tensor<2x3xi8>
}

// After a global pool the layout no longer matters.
// CHECK-LABEL: @into_a_reshape
// CHECK-NOT: tosa.transpose
// CHECK: %[[R:.*]] = tosa.reduce_sum %arg0 {axis = 0
// CHECK-NEXT: tosa.reshape %[[R]]
func.func @into_a_reshape(%x: tensor<2x3xf32>) -> tensor<3xf32> {
  %shape = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = tosa.reduce_sum %0 {axis = 1 : i32} : (tensor<3x2xf32>) -> tensor<3x1xf32>
  %2 = tosa.reshape %1, %shape : (tensor<3x1xf32>, !tosa.shape<1>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

{-# dialect_resources: { builtin: { mask: "0x01000000010203040506" } } #-}

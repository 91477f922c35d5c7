// RUN: tosa-opt --split-input-file --target=ethos-u55 --emit-text --check-equivalence %s | FileCheck %s

// The NPU's own argmax ends at 127 channels.
// CHECK-LABEL: @main
// CHECK-NOT: tosa.argmax
// CHECK: tosa.reduce_max
// CHECK: tosa.reduce_min {{.*}} -> tensor<1x1xi16>
func.func @main(%x: tensor<1x200xi8>) -> tensor<1xi32> {
  %0 = tosa.argmax %x {axis = 1 : i32} : (tensor<1x200xi8>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// -----

// CHECK-LABEL: @main
// CHECK: tosa.argmax
func.func @main(%x: tensor<1x127xi8>) -> tensor<1xi32> {
  %0 = tosa.argmax %x {axis = 1 : i32} : (tensor<1x127xi8>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// -----

// CHECK-LABEL: @main
// CHECK: tosa.minimum {{.*}} -> tensor<2x3xi32>
// CHECK: tosa.minimum {{.*}} -> tensor<2x2xi32>
// CHECK: tosa.minimum {{.*}} -> tensor<2x1xi32>
func.func @main(%x: tensor<2x5xi32>) -> tensor<2x1xi32> {
  %0 = tosa.reduce_min %x {axis = 1 : i32} : (tensor<2x5xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

// -----

// CHECK-LABEL: @main
// CHECK-COUNT-2: tosa.transpose {{.*}} -> tensor<9x3500{{[01]}}xi8>
// CHECK: tosa.concat
func.func @main(%x: tensor<70001x9xi8>) -> tensor<9x70001xi8> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<70001x9xi8>) -> tensor<9x70001xi8>
  return %0 : tensor<9x70001xi8>
}

// -----

// Vela crashes on this slice in rank 5.
// CHECK-LABEL: @main
// CHECK: tosa.slice {{.*}} -> tensor<2x3x4x5xi8>
func.func @main(%x: tensor<3x2x3x4x5xi8>) -> tensor<2x2x3x5xi8> {
  %start = tosa.const_shape {values = dense<[2, 0, 0, 0, 0]> : tensor<5xindex>} : () -> !tosa.shape<5>
  %size = tosa.const_shape {values = dense<[1, 2, 3, 4, 5]> : tensor<5xindex>} : () -> !tosa.shape<5>
  %batch = tosa.const_shape {values = dense<[2, 3, 4, 5]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.slice %x, %start, %size : (tensor<3x2x3x4x5xi8>, !tosa.shape<5>, !tosa.shape<5>) -> tensor<1x2x3x4x5xi8>
  %1 = tosa.reshape %0, %batch : (tensor<1x2x3x4x5xi8>, !tosa.shape<4>) -> tensor<2x3x4x5xi8>
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<2x3x4x5xi8>) -> tensor<2x2x3x5xi8>
  return %2 : tensor<2x2x3x5xi8>
}

// -----

// Neighbouring rows are one slice.
// CHECK-LABEL: @main
// CHECK: tosa.slice {{.*}} -> tensor<2x3xi8>
// CHECK: tosa.slice {{.*}} -> tensor<1x3xi8>
// CHECK: tosa.concat
func.func @main(%x: tensor<1x5x3xi8>) -> tensor<1x3x3xi8> {
  %rows = "tosa.const"() <{values = dense<[[3, 4, 0]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %0 = tosa.gather %x, %rows : (tensor<1x5x3xi8>, tensor<1x3xi32>) -> tensor<1x3x3xi8>
  return %0 : tensor<1x3x3xi8>
}

// -----

// CHECK-LABEL: @main
// CHECK: tosa.table
// CHECK: tosa.logical_left_shift {{.*}} -> tensor<4xi32>
func.func @main(%x: tensor<4xi8>) -> tensor<4xi8> {
  %by = "tosa.const"() <{values = dense<[0, 1, 4, 7]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %0 = tosa.bitwise_not %x : (tensor<4xi8>) -> tensor<4xi8>
  %1 = tosa.logical_left_shift %0, %by : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %1 : tensor<4xi8>
}

// -----

// CHECK-LABEL: @main
// CHECK: tosa.arithmetic_right_shift
// CHECK: tosa.logical_left_shift
// CHECK-NEXT: tosa.sub
func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {
  %mask = "tosa.const"() <{values = dense<255> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.bitwise_and %x, %mask : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

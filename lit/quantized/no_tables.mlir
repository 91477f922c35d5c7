// RUN: not tosa-opt --split-input-file --target=ethos-u85 --emit-text %s 2>&1 | FileCheck %s

// Each result depends on two elements.
// CHECK: note: --fast-math
func.func @main(%x: tensor<4x4xi8>) -> tensor<4x4xi8> {
  %0 = tosa.cast %x : (tensor<4x4xi8>) -> tensor<4x4xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = tosa.maximum %0, %1 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = tosa.cast %2 : (tensor<4x4xf32>) -> tensor<4x4xi8>
  return %3 : tensor<4x4xi8>
}

// -----

// So it does where a reshape broadcasts.
// CHECK: note: --fast-math
func.func @main(%x: tensor<4x1xi8>) -> tensor<4x4xi8> {
  %0 = tosa.cast %x : (tensor<4x1xi8>) -> tensor<4x1xf32>
  %1 = tosa.const_shape {values = dense<[1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.reshape %0, %1 : (tensor<4x1xf32>, !tosa.shape<2>) -> tensor<1x4xf32>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.mul %0, %2, %3 : (tensor<4x1xf32>, tensor<1x4xf32>, tensor<1xi8>) -> tensor<4x4xf32>
  %5 = tosa.cast %4 : (tensor<4x4xf32>) -> tensor<4x4xi8>
  return %5 : tensor<4x4xi8>
}

// -----

// The cast of a NaN is unpredictable.
// CHECK: error: tosa.log
func.func @main(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.cast %x : (tensor<4xi8>) -> tensor<4xf32>
  %1 = tosa.log %0 : (tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.cast %1 : (tensor<4xf32>) -> tensor<4xi8>
  return %2 : tensor<4xi8>
}

// TARGET: tosa-1.0 mend
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s --implicit-check-not=2x2x2x2x2x2x2x

// No two axes stay neighbours, so they move in steps.
// CHECK-COUNT-2: tosa.transpose
func.func @main(%x: tensor<256xi8>) -> tensor<256xi8> {
  %bits = tosa.const_shape {values = dense<[2, 2, 2, 2, 2, 2, 2, 2]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %flat = tosa.const_shape {values = dense<[256]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %bits : (tensor<256xi8>, !tosa.shape<8>) -> tensor<2x2x2x2x2x2x2x2xi8>
  %1 = tosa.transpose %0 {perms = array<i32: 7, 6, 5, 4, 3, 2, 1, 0>} : (tensor<2x2x2x2x2x2x2x2xi8>) -> tensor<2x2x2x2x2x2x2x2xi8>
  %2 = tosa.reshape %1, %flat : (tensor<2x2x2x2x2x2x2x2xi8>, !tosa.shape<1>) -> tensor<256xi8>
  return %2 : tensor<256xi8>
}

// TARGET: tosa-1.0 mend
// TARGET: iree mend-or-name
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s

// A resize must shrink by less than 16. A slice and a resize by 1/2 give the same values.
// CHECK: tosa.resize {{.*}} : (tensor<1x4x4x1xf32>,
func.func @main(%x: tensor<1x32x32x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = tosa.const_shape {values = dense<[2, 32, 2, 32]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[15, 15]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[-15, -15]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %x, %0, %1, %2 {mode = BILINEAR} : (tensor<1x32x32x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return %3 : tensor<1x2x2x1xf32>
}

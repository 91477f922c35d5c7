// TARGET: tosa-1.0 mend
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s

// The last sample lies a step before the border, which the verifier lets pass for a single pixel.
// CHECK: tosa.const_shape {{.*}}dense<2> : tensor<2xindex>
func.func @main(%x: tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32> {
  %scale = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[3, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.resize %x, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x1x1x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x2xf32>
  return %y : tensor<1x2x2x2xf32>
}

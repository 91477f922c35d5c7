// TARGET: iree mend-or-name
// RUN: not tosa-opt --target=iree %s 2>&1 | FileCheck %s

// IREE cannot resize a dynamic height and width.
// CHECK: error: tosa.resize: IREE needs all its sizes but the batch to be static
func.func @main(%x: tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32> {
  %0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %x, %0, %1, %2 {mode = NEAREST_NEIGHBOR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return %3 : tensor<1x?x?x1xf32>
}

// TARGET: iree mend-or-name
// RUN: tosa-opt --target=iree %s | FileCheck %s --implicit-check-not=tosa.tile

// IREE refuses a tile with several dynamic sizes.
// CHECK-COUNT-4: tosa.concat
func.func @main(%v1: tensor<?x?x?x?xf32>) -> (tensor<?x?x?x?xf32>) {
  %v2 = tosa.cast %v1 : (tensor<?x?x?x?xf32>) -> (tensor<?x?x?x?xbf16>)
  %v3 = tosa.const_shape  {values = dense<[3, 3, 2, 2]> : tensor<4xindex>} : () -> (!tosa.shape<4>)
  %v4 = tosa.tile %v2, %v3 : (tensor<?x?x?x?xbf16>, !tosa.shape<4>) -> (tensor<?x?x?x?xbf16>)
  %v5 = tosa.cast %v4 : (tensor<?x?x?x?xbf16>) -> (tensor<?x?x?x?xf32>)
  return %v5 : tensor<?x?x?x?xf32>
}

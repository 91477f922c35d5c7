// A .tosa file has no splats, so the tile stays where its result would take 268 MB.
// RUN: tosa-opt --target=tosa-1.0 -o %t %s
// RUN: tosa-opt %t | FileCheck %s
// RUN: tosa-opt --tosa-layerwise-constant-fold -o %t.tosa %s
// RUN: tosa-opt %t.tosa | FileCheck %s
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --check-prefix=TEXT

// CHECK: tosa.tile
// TEXT: dense<0.000000e+00> : tensor<1x65536x1024xf32>
func.func @main(%x: tensor<1x1x1024xf32>, %i: tensor<1x1xi32>) -> (tensor<1x65536x1024xf32>) {
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %m = tosa.const_shape {values = dense<[1, 65536, 1024]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %t = tosa.tile %c, %m : (tensor<1x1x1xf32>, !tosa.shape<3>) -> tensor<1x65536x1024xf32>
  %o = tosa.scatter %t, %i, %x : (tensor<1x65536x1024xf32>, tensor<1x1xi32>, tensor<1x1x1024xf32>) -> tensor<1x65536x1024xf32>
  return %o : tensor<1x65536x1024xf32>
}

// The model computes in f32, and only stores its weight in bf16. To round the scaled weight to bf16
// again would cost 100 times the tolerance of f32. The tile stands for a weight of over 64 KiB.
// RUN: tosa-opt --tosa-optimize --fast-math --check-equivalence %s | FileCheck %s

// CHECK: tosa.matmul
// CHECK-NEXT: tosa.mul
func.func @main(%x: tensor<1x1x129xf32>) -> (tensor<1x1x128xf32>) {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v = "tosa.const"() <{values = dense<[[[0.13, -0.13, 0.64, 0.1], [-0.54, 0.36, 1.3, 0.95], [-0.7, -1.27, -0.62, 0.04]]]> : tensor<1x3x4xbf16>}> : () -> tensor<1x3x4xbf16>
  %m = tosa.const_shape {values = dense<[1, 43, 32]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %w = tosa.tile %v, %m : (tensor<1x3x4xbf16>, !tosa.shape<3>) -> tensor<1x129x128xbf16>
  %c = tosa.cast %w : (tensor<1x129x128xbf16>) -> tensor<1x129x128xf32>
  %p = tosa.matmul %x, %c, %z, %z : (tensor<1x1x129xf32>, tensor<1x129x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x128xf32>
  %k = "tosa.const"() <{values = dense<0.3> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %o = tosa.mul %p, %k, %s : (tensor<1x1x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x128xf32>
  return %o : tensor<1x1x128xf32>
}

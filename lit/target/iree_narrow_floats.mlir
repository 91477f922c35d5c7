// TARGET: iree mend
// RUN: tosa-opt --target=iree %s | FileCheck %s

// IREE has no pool on floats of 8 bits, and no cast between those and f16.
// CHECK: tosa.cast %arg0 {{.*}} -> tensor<1x2x2x1xf32>
// CHECK: tosa.max_pool2d {{.*}} -> tensor<1x1x1x1xf32>
func.func @main(%x: tensor<1x2x2x1xf16>) -> tensor<1x1x1x1xf32> {
  %narrow = tosa.cast %x : (tensor<1x2x2x1xf16>) -> tensor<1x2x2x1xf8E5M2>
  %max = tosa.max_pool2d %narrow {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x2x2x1xf8E5M2>) -> tensor<1x1x1x1xf8E5M2>
  %y = tosa.cast %max : (tensor<1x1x1x1xf8E5M2>) -> tensor<1x1x1x1xf32>
  return %y : tensor<1x1x1x1xf32>
}

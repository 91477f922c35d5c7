// LLVM 17 limits the scale of a resize to 64, and TOSA 1.0 to 256.
// RUN: not tosa-opt --emulate=17 --tosa-validate %s 2>&1 | FileCheck %s
// RUN: tosa-opt --input-version=17 --tosa-validate %s

// CHECK: limits the scale to 64, found 100
func.func @zoom(%x: tensor<1x2x1x1xf32>) -> tensor<1x101x1x1xf32> {
  %0 = "tosa.resize"(%x) {scale = array<i64: 100, 1, 1, 1>, offset = array<i64: 0, 0>, border = array<i64: 0, 0>, mode = "BILINEAR"} : (tensor<1x2x1x1xf32>) -> tensor<1x101x1x1xf32>
  return %0 : tensor<1x101x1x1xf32>
}

// The last step would be a reshape, whose result must have a rank in this release.
// RUN: tosa-opt --input-version=19 --tosa-optional-decompositions %s | FileCheck %s

// CHECK: func.func
// CHECK-NEXT: tosa.conv2d
// CHECK-NEXT: return
func.func @f(%x: tensor<1x2x2x1xf32>, %w: tensor<2x1x1x1xf32>, %b: tensor<2xf32>) -> tensor<*xf32> {
  %0 = tosa.conv2d %x, %w, %b {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

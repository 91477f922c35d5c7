// A 1x1 conv2d is a fully_connected on its pixels, padded with the zero point. A stride prevents it.
// RUN: tosa-opt --input-version=19 --tosa-optional-decompositions --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @padded
// CHECK: dense<9> : tensor<i8>
// CHECK: tosa.pad
// CHECK: tosa.fully_connected {{.*}}input_zp = 9, weight_zp = -2{{.*}} -> tensor<6x3xi32>
func.func @padded(%x: tensor<1x2x2x4xi8>, %w: tensor<3x1x1x4xi8>, %b: tensor<3xi32>) -> tensor<1x3x2x3xi32> {
  %0 = tosa.conv2d %x, %w, %b {dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>, quantization_info = #tosa.conv_quant<input_zp = 9, weight_zp = -2>, stride = array<i64: 1, 1>} : (tensor<1x2x2x4xi8>, tensor<3x1x1x4xi8>, tensor<3xi32>) -> tensor<1x3x2x3xi32>
  return %0 : tensor<1x3x2x3xi32>
}

// CHECK-LABEL: @strided
// CHECK-NEXT: tosa.conv2d
func.func @strided(%x: tensor<1x3x3x4xf32>, %w: tensor<3x1x1x4xf32>, %b: tensor<3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = tosa.conv2d %x, %w, %b {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x3x4xf32>, tensor<3x1x1x4xf32>, tensor<3xf32>) -> tensor<1x2x2x3xf32>
  return %0 : tensor<1x2x2x3xf32>
}

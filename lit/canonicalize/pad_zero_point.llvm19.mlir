// A pad's zero point wraps into its element type, as it does when it is evaluated.
// RUN: tosa-opt --canonicalize --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @spelled_out
// CHECK: dense<-56> : tensor<i8>
// CHECK: tosa.pad {{.*}} {my.note}
func.func @spelled_out(%x: tensor<1xi8>) -> tensor<2xi8> {
  %p = "tosa.const"() <{value = dense<[[1, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = tosa.pad %x, %p {my.note, quantization_info = #tosa.pad_quant<input_zp = 200>} : (tensor<1xi8>, tensor<1x2xi32>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// A convolution's does not, so this pad counts.
// CHECK-LABEL: @before_convolution
// CHECK: tosa.pad
func.func @before_convolution(%x: tensor<1x1x1x1xi8>, %w: tensor<1x2x1x1xi8>, %b: tensor<1xi32>) -> tensor<1x1x1x1xi32> {
  %p = "tosa.const"() <{value = dense<[[0, 0], [1, 0], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %0 = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = 200>} : (tensor<1x1x1x1xi8>, tensor<4x2xi32>) -> tensor<1x2x1x1xi8>
  %1 = tosa.conv2d %0, %w, %b {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, quantization_info = #tosa.conv_quant<input_zp = 200, weight_zp = 0>, stride = array<i64: 1, 1>} : (tensor<1x2x1x1xi8>, tensor<1x2x1x1xi8>, tensor<1xi32>) -> tensor<1x1x1x1xi32>
  return %1 : tensor<1x1x1x1xi32>
}

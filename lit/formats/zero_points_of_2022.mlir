// RUN: tosa-opt --output-version=17 %s | FileCheck %s
// RUN: not tosa-opt %s 2>&1 | FileCheck --check-prefix=PLAIN %s

// CHECK: quantization_info = #tosa.conv_quant<input_zp = -128, weight_zp = 0>, stride = array<i64: 1, 1>
// CHECK: multiplier = array<i32: 1073741824>, {{.*}} shift = array<i32: 38>
// PLAIN: note: this may be TOSA from before LLVM 17: pass --output-version=N
func.func @main(%x: tensor<1x2x2x1xi8>, %w: tensor<1x1x1x1xi8>, %b: tensor<1xi32>) -> tensor<1x2x2x1xi8> {
  %0 = "tosa.conv2d"(%x, %w, %b) {dilation = [1, 1], pad = [0, 0, 0, 0], quantization_info = {input_zp = -128 : i32, weight_zp = 0 : i32}, stride = [1, 1]} : (tensor<1x2x2x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>) -> tensor<1x2x2x1xi32>
  %1 = "tosa.rescale"(%0) {double_round = true, input_zp = 0 : i32, multiplier = [1073741824 : i32], output_zp = -128 : i32, per_channel = false, scale32 = true, shift = [38 : i32]} : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi8>
  return %1 : tensor<1x2x2x1xi8>
}

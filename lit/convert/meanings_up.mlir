// What LLVM 17 leaves implicit or allows, and TOSA 1.0 does not.
// RUN: tosa-opt --input-version=17 --output-version=22 --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @ranks
// CHECK: dense<{{\[\[}}1.000000e+00, 2.000000e+00, 3.000000e+00]]> : tensor<1x3xf32>
// CHECK: tosa.reshape %arg1, {{.*}} -> tensor<1x1xf32>
func.func @ranks(%x: tensor<2x3xf32>, %y: tensor<f32>) -> tensor<2x3xf32> {
  %c = "tosa.const"() <{value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %0 = "tosa.add"(%x, %c) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %1 = "tosa.sub"(%y, %0) : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: @fully_connected
// CHECK-DAG: dense<-3> : tensor<1xi8>
// CHECK-DAG: dense<5> : tensor<1xi8>
// CHECK: tosa.conv2d {{.*}}acc_type = i32{{.*}} -> tensor<2x1x1x4xi32>
// CHECK: tosa.reshape {{.*}} -> tensor<2x4xi32>
func.func @fully_connected(%x: tensor<2x3xi8>, %w: tensor<4x3xi8>, %b: tensor<4xi32>) -> tensor<2x4xi32> {
  %0 = "tosa.fully_connected"(%x, %w, %b) <{quantization_info = #tosa.conv_quant<input_zp = -3, weight_zp = 5>}> : (tensor<2x3xi8>, tensor<4x3xi8>, tensor<4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

// The height loses its padding and a row, and the width only padding.
// CHECK-LABEL: @stride
// CHECK: tosa.slice %arg0, {{.*}} -> tensor<1x5x5x1xf32>
// CHECK: tosa.avg_pool2d {{.*}}pad = array<i64: 0, 0, 0, 0>
func.func @stride(%x: tensor<1x6x5x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = "tosa.avg_pool2d"(%x) <{acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 3, 3>}> : (tensor<1x6x5x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @border
// CHECK: dense<-1> : tensor<2xindex>
func.func @border(%x: tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = "tosa.resize"(%x) <{border = array<i64: 0, 0>, mode = "BILINEAR", offset = array<i64: 0, 0>, scale = array<i64: 1, 2, 1, 2>}> : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @out_shape
// CHECK: tosa.transpose_conv2d {{.*}} {acc_type = f32, out_pad = array<i64: 0, 1, 0, -1>, stride
func.func @out_shape(%x: tensor<1x2x2x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x6x4x1xf32> {
  %0 = "tosa.transpose_conv2d"(%x, %w, %b) <{out_pad = array<i64: 0, 0, 0, 0>, out_shape = array<i64: 1, 6, 4, 1>, stride = array<i64: 2, 2>}> : (tensor<1x2x2x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x6x4x1xf32>
  return %0 : tensor<1x6x4x1xf32>
}

// CHECK-LABEL: @clamp
// CHECK-NEXT: {max_val = 127 : i8, min_val = -5 : i8}
// CHECK-NEXT: {max_val = 6.000000e+00 : f16, min_val = 0xFC00 : f16}
func.func @clamp(%i: tensor<9xi8>, %f: tensor<9xf16>) -> (tensor<9xi8>, tensor<9xf16>) {
  %0 = "tosa.clamp"(%i) <{min_int = -5, max_int = 1000, min_fp = 0.0 : f32, max_fp = 0.0 : f32}> : (tensor<9xi8>) -> tensor<9xi8>
  %1 = "tosa.clamp"(%f) <{min_int = 0, max_int = 0, min_fp = -3.0e38 : f32, max_fp = 6.0 : f32}> : (tensor<9xf16>) -> tensor<9xf16>
  return %0, %1 : tensor<9xi8>, tensor<9xf16>
}

// CHECK-LABEL: @pad
// CHECK: %[[ZP:[0-9]+]] = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}>
// CHECK-NEXT: tosa.pad %arg0, %{{[0-9]+}}, %[[ZP]] :
// CHECK: %[[GIVEN:[0-9]+]] = tosa.reshape %arg1, {{.*}} -> tensor<1xi8>
// CHECK-NEXT: tosa.pad %arg0, %{{[0-9]+}}, %[[GIVEN]] :
func.func @pad(%x: tensor<2xi8>, %value: tensor<i8>) -> (tensor<5xi8>, tensor<5xi8>) {
  %p = "tosa.const"() <{value = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = "tosa.pad"(%x, %p) <{quantization_info = #tosa.pad_quant<input_zp = -7>}> : (tensor<2xi8>, tensor<1x2xi32>) -> tensor<5xi8>
  %1 = "tosa.pad"(%x, %p, %value) : (tensor<2xi8>, tensor<1x2xi32>, tensor<i8>) -> tensor<5xi8>
  return %0, %1 : tensor<5xi8>, tensor<5xi8>
}

// CHECK-LABEL: @narrow_mul
// CHECK: tosa.mul {{.*}} (tensor<9xi8>, tensor<9xi8>, tensor<1xi8>) -> tensor<9xi32>
// CHECK-NEXT: tosa.cast {{.*}} -> tensor<9xi8>
// CHECK: tosa.mul {{.*}} (tensor<9xi32>, tensor<9xi32>, tensor<1xi8>) -> tensor<9xi32>
func.func @narrow_mul(%x: tensor<9xi8>, %y: tensor<9xi8>) -> (tensor<9xi8>, tensor<9xi32>) {
  %0 = "tosa.mul"(%x, %y) <{shift = 0 : i32}> : (tensor<9xi8>, tensor<9xi8>) -> tensor<9xi8>
  %1 = "tosa.mul"(%x, %y) <{shift = 2 : i32}> : (tensor<9xi8>, tensor<9xi8>) -> tensor<9xi32>
  return %0, %1 : tensor<9xi8>, tensor<9xi32>
}

// CHECK-LABEL: @unsigned
// CHECK: dense<200> : tensor<1xui8>
// CHECK: tosa.rescale {{.*}}input_unsigned = true, output_unsigned = false{{.*}}rounding_mode = DOUBLE_ROUND
func.func @unsigned(%x: tensor<9xui8>) -> tensor<9xi8> {
  %0 = "tosa.rescale"(%x) <{double_round = true, input_zp = 200 : i32, multiplier = array<i32: 1073741824>, output_zp = 1 : i32, per_channel = false, scale32 = true, shift = array<i32: 30>}> : (tensor<9xui8>) -> tensor<9xi8>
  return %0 : tensor<9xi8>
}

// CHECK-LABEL: @scalar
// CHECK-NEXT: tosa.identity
func.func @scalar(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tosa.reduce_sum"(%x) <{axis = 0 : i64}> : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

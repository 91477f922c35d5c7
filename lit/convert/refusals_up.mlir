// Newer releases refuse some things too.
// RUN: not tosa-opt --input-version=19 --output-version=22 --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: tosa.transpose: LLVM 22 needs a constant for its perms
func.func @perms(%x: tensor<2x2xf32>, %p: tensor<2xi32>) -> tensor<2x2xf32> {
  %0 = tosa.transpose %x, %p : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// CHECK: error: tosa.negate: LLVM 22 cannot express input_zp = 200
func.func @zero_point(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.negate %x {quantization_info = #tosa.unary_quant<input_zp = 200, output_zp = 0>} : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

// CHECK: error: tosa.add: LLVM 22 needs a reshape to tensor<1x?x?xf32>
func.func @ranks(%x: tensor<2x?x?xf32>, %y: tensor<?x?xf32>) -> tensor<2x?x?xf32> {
  %0 = tosa.add %x, %y : (tensor<2x?x?xf32>, tensor<?x?xf32>) -> tensor<2x?x?xf32>
  return %0 : tensor<2x?x?xf32>
}

// -----

// CHECK: error: tosa.maximum: LLVM 22 would take the extra attribute nan_mode
func.func @extra(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.maximum %x, %x {nan_mode = 1} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK: error: LLVM 22 would reject the result: tosa.max_pool2d:
func.func @wrong_size(%x: tensor<1x4x4x1xf32>) -> tensor<1x9x9x1xf32> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>) -> tensor<1x9x9x1xf32>
  return %0 : tensor<1x9x9x1xf32>
}

// -----

// CHECK: error: tosa.transpose_conv2d: LLVM 22 cannot express an out_shape
func.func @out_shape(%x: tensor<1x?x2x1xf32>, %w: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) -> tensor<1x8x2x1xf32> {
  %0 = tosa.transpose_conv2d %x, %w, %b {out_pad = array<i64: 0, 0, 0, 0>, out_shape = array<i64: 1, 8, 2, 1>, stride = array<i64: 1, 1>} : (tensor<1x?x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x8x2x1xf32>
  return %0 : tensor<1x8x2x1xf32>
}

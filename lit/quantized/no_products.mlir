// RUN: not tosa-opt --split-input-file --target=ethos-u85 --fast-math --emit-text %s 2>&1 | FileCheck %s

// torch-mlir's export of uint8.
// CHECK: error: tosa.conv2d: the target lacks floats
// CHECK: note: an input is cast as signed, but has an unsigned zero point
func.func @main(%x: tensor<1x2x2x2xi8>) -> tensor<1x2x2x1xi8> {
  %0 = "tosa.const"() <{values = dense<"0x9895"> : tensor<1x1x1x2xi8>}> : () -> tensor<1x1x1x2xi8>
  %1 = tosa.cast %0 : (tensor<1x1x1x2xi8>) -> tensor<1x1x1x2xf32>
  %2 = "tosa.const"() <{values = dense<0.01> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.mul %1, %2, %3 : (tensor<1x1x1x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x1x2xf32>
  %5 = tosa.cast %x : (tensor<1x2x2x2xi8>) -> tensor<1x2x2x2xf32>
  %6 = "tosa.const"() <{values = dense<137.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %7 = tosa.sub %5, %6 : (tensor<1x2x2x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x2x2x2xf32>
  %8 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.mul %7, %8, %3 : (tensor<1x2x2x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x2x2xf32>
  %10 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %11 = tosa.conv2d %9, %4, %10, %10, %10 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xf32>, tensor<1x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %12 = "tosa.const"() <{values = dense<10.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %13 = tosa.mul %11, %12, %3 : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x2x1xf32>
  %14 = tosa.cast %13 : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xi8>
  return %14 : tensor<1x2x2x1xi8>
}

// -----

// These weights were never quantized.
// CHECK: error: tosa.conv2d: the target lacks floats
// CHECK: note: it may help to quantize each of its inputs
func.func @main(%x: tensor<1x2x2x3xi8>) -> tensor<1x2x2x1xi8> {
  %0 = tosa.cast %x : (tensor<1x2x2x3xi8>) -> tensor<1x2x2x3xf32>
  %1 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<1x2x2x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x2x3xf32>
  %4 = "tosa.const"() <{values = dense<[[[[0.31415, 0.27182, -0.14142]]]]> : tensor<1x1x1x3xf32>}> : () -> tensor<1x1x1x3xf32>
  %5 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %6 = tosa.conv2d %3, %4, %5, %5, %5 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x3xf32>, tensor<1x1x1x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %7 = "tosa.const"() <{values = dense<10.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %8 = tosa.mul %6, %7, %2 : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x2x1xf32>
  %9 = tosa.cast %8 : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xi8>
  return %9 : tensor<1x2x2x1xi8>
}

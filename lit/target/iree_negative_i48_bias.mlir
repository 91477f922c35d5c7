// TARGET: iree mend-or-name
// RUN: tosa-opt --target=iree %s | FileCheck %s --implicit-check-not=i48

// IREE 3.14 zero-extends i48 constants, so a negative bias gives other values without a word.
// CHECK: dense<[100, -700]> : tensor<2xi32>
func.func @main(%x: tensor<1x1x2x2xi16>) -> tensor<1x1x2x2xi16> {
  %0 = "tosa.const"() <{values = dense<[[[[1, 2]]], [[[3, -4]]]]> : tensor<2x1x1x2xi8>}> : () -> tensor<2x1x1x2xi8>
  %1 = "tosa.const"() <{values = dense<[100, -700]> : tensor<2xi48>}> : () -> tensor<2xi48>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.conv2d %x, %0, %1, %2, %3 {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x2x2xi16>, tensor<2x1x1x2xi8>, tensor<2xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x1x2x2xi48>
  %5 = "tosa.const"() <{values = dense<20001> : tensor<1xi16>}> : () -> tensor<1xi16>
  %6 = "tosa.const"() <{values = dense<22> : tensor<1xi8>}> : () -> tensor<1xi8>
  %7 = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %8 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %9 = tosa.rescale %4, %5, %6, %7, %8 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<1x1x2x2xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi16>) -> tensor<1x1x2x2xi16>
  return %9 : tensor<1x1x2x2xi16>
}

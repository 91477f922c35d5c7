// TARGET: ethos-u55 mend
// RUN: tosa-opt --target=ethos-u55 --emit-text %s | FileCheck %s --implicit-check-not=transpose_conv2d

// The U55 has no stride of 3.

// CHECK: tosa.conv2d
func.func @main(%x: tensor<1x4x4x2xi8>) -> tensor<1x12x12x1xi8> {
  %w = "tosa.const"() <{values = dense<[[[[-1, -7], [8, 4], [8, -8]], [[4, -4], [0, 7], [-5, 4]], [[-7, -4], [8, -2], [0, -4]]]]> : tensor<1x3x3x2xi8>}> : () -> tensor<1x3x3x2xi8>
  %b = "tosa.const"() <{values = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = tosa.transpose_conv2d %x, %w, %b, %z, %z {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 3, 3>} : (tensor<1x4x4x2xi8>, tensor<1x3x3x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x12x12x1xi32>
  %y_m = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y_s = "tosa.const"() <{values = dense<34> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y_in = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y_out = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.rescale %c, %y_m, %y_s, %y_in, %y_out {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x12x12x1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x12x12x1xi8>
  return %y : tensor<1x12x12x1xi8>
}

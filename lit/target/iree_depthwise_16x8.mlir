// TARGET: iree mend-or-name
// RUN: tosa-opt --target=iree %s | FileCheck %s --implicit-check-not=i48

// IREE decomposes a 1x1 depthwise_conv2d into a cast from i16 to i48, which its own validation refuses.
// CHECK: tosa.depthwise_conv2d {{.*}} -> tensor<1x2x2x2xi32>
func.func @main(%a: tensor<1x2x2x2xi16>) -> (tensor<1x2x2x2xi16>) {
  %w = "tosa.const"() <{values = dense<[[[[3], [5]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %b = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi48>}> : () -> tensor<2xi48>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %a, %w, %b, %z, %wz {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xi16>, tensor<1x1x2x1xi8>, tensor<2xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x2x2x2xi48>
  %m = "tosa.const"() <{values = dense<16384> : tensor<1xi16>}> : () -> tensor<1xi16>
  %s = "tosa.const"() <{values = dense<15> : tensor<1xi8>}> : () -> tensor<1xi8>
  %iz = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %1 = tosa.rescale %0, %m, %s, %iz, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<1x2x2x2xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi16>) -> tensor<1x2x2x2xi16>
  return %1 : tensor<1x2x2x2xi16>
}

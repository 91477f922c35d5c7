// TARGET: ethos-u mend
// RUN: tosa-opt --target=ethos-u --emit-text %s | FileCheck %s

// Taking 128 from unsigned data and from its zero point keeps their difference.
// CHECK: dense<{{\[+}}72], [-127]
// CHECK: tosa.rescale %arg0, {{.*}}input_unsigned(true)
// CHECK: tosa.conv2d
func.func @main(%x: tensor<1x1x3x1x!quant.uniform<u8:f32, 0.5:128>>) -> tensor<1x1x2x1xi32> {
  %0 = "tosa.const"() <{values = dense<[[[[200, 1]]]]> : tensor<1x1x1x2xui8>}> : () -> tensor<1x1x1x2x!quant.uniform<u8<1:255>:f32, 0.25:110>>
  %1 = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %2 = tosa.reshape %0, %1 : (tensor<1x1x1x2x!quant.uniform<u8<1:255>:f32, 0.25:110>>, !tosa.shape<4>) -> tensor<1x1x2x1x!quant.uniform<u8<1:255>:f32, 0.25:110>>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tosa.const"() <{values = dense<128> : tensor<1xui8>}> : () -> tensor<1xui8>
  %5 = "tosa.const"() <{values = dense<110> : tensor<1xui8>}> : () -> tensor<1xui8>
  %6 = tosa.conv2d %x, %2, %3, %4, %5 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x3x1x!quant.uniform<u8:f32, 0.5:128>>, tensor<1x1x2x1x!quant.uniform<u8<1:255>:f32, 0.25:110>>, tensor<1xi32>, tensor<1xui8>, tensor<1xui8>) -> tensor<1x1x2x1xi32>
  return %6 : tensor<1x1x2x1xi32>
}

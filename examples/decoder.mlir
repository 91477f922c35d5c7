// The end of an image decoder, for any batch size. IREE refuses it, and docs/debugging.md finds out why.
func.func @main(%x: tensor<?x16x16x2xf32>) -> tensor<?x32x32x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %mix = "tosa.const"() <{values = dense<[[[[0.5, -1.0]]], [[[2.0, 0.25]]]]> : tensor<2x1x1x2xf32>}> : () -> tensor<2x1x1x2xf32>
  %mix_bias = "tosa.const"() <{values = dense<[0.125, -0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %up = "tosa.const"() <{values = dense<[[[[1.0, 0.5], [-0.5, 2.0]], [[0.25, 1.5], [0.75, -1.0]]]]> : tensor<1x2x2x2xf32>}> : () -> tensor<1x2x2x2xf32>
  %up_bias = "tosa.const"() <{values = dense<0.25> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %mix, %mix_bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x16x16x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x16x16x2xf32>
  %1 = tosa.sigmoid %0 : (tensor<?x16x16x2xf32>) -> tensor<?x16x16x2xf32>
  %2 = tosa.mul %0, %1, %shift : (tensor<?x16x16x2xf32>, tensor<?x16x16x2xf32>, tensor<1xi8>) -> tensor<?x16x16x2xf32>
  %3 = tosa.add %2, %x : (tensor<?x16x16x2xf32>, tensor<?x16x16x2xf32>) -> tensor<?x16x16x2xf32>
  %4 = tosa.transpose_conv2d %3, %up, %up_bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<?x16x16x2xf32>, tensor<1x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x32x32x1xf32>
  %5 = tosa.tanh %4 : (tensor<?x32x32x1xf32>) -> tensor<?x32x32x1xf32>
  return %5 : tensor<?x32x32x1xf32>
}

// LLVM 22: conv2d types=f32,f32,f32,f32 zero_points=False local_bound=True. Results: reference model.
func.func @main(%v1: tensor<1x4x5x2xf32>, %v2: tensor<2x3x2x2xf32>, %v3: tensor<1xf32>) -> (tensor<1x4x4x2xf32>) {
  %v4 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v5 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v6 = tosa.conv2d %v1, %v2, %v3, %v4, %v5 {acc_type = f32, dilation = array<i64: 1, 2>, local_bound = true, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x5x2xf32>, tensor<2x3x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x4x2xf32>)
  return %v6 : tensor<1x4x4x2xf32>
}

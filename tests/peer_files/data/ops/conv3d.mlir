// LLVM 22: conv3d types=f32,f32,f32,f32 zero_points=False local_bound=True. Results: reference model.
func.func @main(%v1: tensor<1x12x1x1x2xf32>, %v2: tensor<7x2x2x1x2xf32>, %v3: tensor<7xf32>) -> (tensor<1x5x2x1x7xf32>) {
  %v4 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v5 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v6 = tosa.conv3d %v1, %v2, %v3, %v4, %v5 {acc_type = f32, dilation = array<i64: 1, 1, 2>, local_bound = true, pad = array<i64: 1, 1, 1, 1, 0, 0>, stride = array<i64: 3, 1, 1>} : (tensor<1x12x1x1x2xf32>, tensor<7x2x2x1x2xf32>, tensor<7xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x5x2x1x7xf32>)
  return %v6 : tensor<1x5x2x1x7xf32>
}

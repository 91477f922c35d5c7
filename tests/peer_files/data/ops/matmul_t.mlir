// LLVM 24: matmul_t types=f32,f32,f32 shares_b=True. Results: reference model.
func.func @main(%v1: tensor<2x5x1xf32>, %v2: tensor<1x7x1xf32>) -> (tensor<2x5x7xf32>) {
  %v3 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v4 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v5 = "tosa.matmul_t"(%v1, %v2, %v3, %v4) : (tensor<2x5x1xf32>, tensor<1x7x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x5x7xf32>)
  return %v5 : tensor<2x5x7xf32>
}

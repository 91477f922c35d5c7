// LLVM 24: matmul_t_block_scaled blocks=f8E4M3FN,f8E4M3FN. Results: reference model.
func.func @main(%v1: tensor<1x1x32xf32>, %v4: tensor<1x8x32xf32>) -> (tensor<1x1x8xf32>) {
  %v2, %v3 = "tosa.cast_to_block_scaled"(%v1) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<1x1x32xf32>) -> (tensor<1x1x32xf8E4M3FN>, tensor<1x1x1xf8E8M0FNU>)
  %v5, %v6 = "tosa.cast_to_block_scaled"(%v4) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<1x8x32xf32>) -> (tensor<1x8x32xf8E4M3FN>, tensor<1x8x1xf8E8M0FNU>)
  %v7 = "tosa.matmul_t_block_scaled"(%v2, %v3, %v5, %v6) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<1x1x32xf8E4M3FN>, tensor<1x1x1xf8E8M0FNU>, tensor<1x8x32xf8E4M3FN>, tensor<1x8x1xf8E8M0FNU>) -> (tensor<1x1x8xf32>)
  return %v7 : tensor<1x1x8xf32>
}

// LLVM 24: reshape_block_scaled blocks=f8E4M3FN. Results: reference model.
func.func @main(%v1: tensor<2x6x64xf32>) -> (tensor<3x8x32xf32>) {
  %v2 = "tosa.const_shape"() <{values = dense<[3, 8, 32]> : tensor<3xindex>}> : () -> (!tosa.shape<3>)
  %v5, %v6 = "tosa.cast_to_block_scaled"(%v1) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<2x6x64xf32>) -> (tensor<2x6x64xf8E4M3FN>, tensor<2x6x2xf8E8M0FNU>)
  %v3, %v4 = "tosa.reshape_block_scaled"(%v5, %v6, %v2) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<2x6x64xf8E4M3FN>, tensor<2x6x2xf8E8M0FNU>, !tosa.shape<3>) -> (tensor<3x8x32xf8E4M3FN>, tensor<3x8x1xf8E8M0FNU>)
  %v7 = "tosa.cast_from_block_scaled"(%v3, %v4) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<3x8x32xf8E4M3FN>, tensor<3x8x1xf8E8M0FNU>) -> (tensor<3x8x32xf32>)
  return %v7 : tensor<3x8x32xf32>
}

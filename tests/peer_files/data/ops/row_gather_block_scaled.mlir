// LLVM 24: row_gather_block_scaled blocks=f8E4M3FN. Results: reference model.
func.func @main(%v1: tensor<2x6x64xf32>, %v2: tensor<2x3xi32>) -> (tensor<2x6x64xf32>) {
  %v3 = "tosa.const"() <{values = dense<[2]> : tensor<1xi32>}> : () -> (tensor<1xi32>)
  %v6, %v7 = "tosa.cast_to_block_scaled"(%v1) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<2x6x64xf32>) -> (tensor<2x6x64xf8E4M3FN>, tensor<2x6x2xf8E8M0FNU>)
  %v4, %v5 = "tosa.row_gather_block_scaled"(%v6, %v7, %v2, %v3) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<2x6x64xf8E4M3FN>, tensor<2x6x2xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x64xf8E4M3FN>, tensor<2x6x2xf8E8M0FNU>)
  %v8 = "tosa.cast_from_block_scaled"(%v4, %v5) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<2x6x64xf8E4M3FN>, tensor<2x6x2xf8E8M0FNU>) -> (tensor<2x6x64xf32>)
  return %v8 : tensor<2x6x64xf32>
}

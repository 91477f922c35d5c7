// LLVM 24: conv2d_block_scaled blocks=f8E4M3FN,f8E4M3FN. Results: reference model.
func.func @main(%v1: tensor<2x7x1x32xf32>, %v4: tensor<3x2x2x32xf32>, %v7: tensor<3xf32>) -> (tensor<2x4x1x3xf32>) {
  %v2, %v3 = "tosa.cast_to_block_scaled"(%v1) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<2x7x1x32xf32>) -> (tensor<2x7x1x32xf8E4M3FN>, tensor<2x7x1x1xf8E8M0FNU>)
  %v5, %v6 = "tosa.cast_to_block_scaled"(%v4) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<3x2x2x32xf32>) -> (tensor<3x2x2x32xf8E4M3FN>, tensor<3x2x2x1xf8E8M0FNU>)
  %v8 = "tosa.const_shape"() <{values = dense<[1, 0, 1, 1]> : tensor<4xindex>}> : () -> (!tosa.shape<4>)
  %v9 = "tosa.const_shape"() <{values = dense<[2, 3]> : tensor<2xindex>}> : () -> (!tosa.shape<2>)
  %v10 = "tosa.const_shape"() <{values = dense<[1, 2]> : tensor<2xindex>}> : () -> (!tosa.shape<2>)
  %v11 = "tosa.conv2d_block_scaled"(%v2, %v3, %v5, %v6, %v7, %v8, %v9, %v10) <{block_size = #tosa.block_size<BLOCK_SIZE_32>}> : (tensor<2x7x1x32xf8E4M3FN>, tensor<2x7x1x1xf8E8M0FNU>, tensor<3x2x2x32xf8E4M3FN>, tensor<3x2x2x1xf8E8M0FNU>, tensor<3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<2x4x1x3xf32>)
  return %v11 : tensor<2x4x1x3xf32>
}

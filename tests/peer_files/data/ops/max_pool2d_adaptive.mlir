// LLVM 24: max_pool2d_adaptive element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<2x5x1x18xf32>) -> (tensor<2x5x1x18xf32>) {
  %v2 = "tosa.const_shape"() <{values = dense<[3, 1]> : tensor<2xindex>}> : () -> (!tosa.shape<2>)
  %v3 = "tosa.const_shape"() <{values = dense<[1, 3]> : tensor<2xindex>}> : () -> (!tosa.shape<2>)
  %v4 = "tosa.const_shape"() <{values = dense<[0, 2, 0, 0]> : tensor<4xindex>}> : () -> (!tosa.shape<4>)
  %v5 = "tosa.max_pool2d_adaptive"(%v1, %v2, %v3, %v4) <{nan_mode = #tosa.nan_mode<IGNORE>}> : (tensor<2x5x1x18xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> (tensor<2x5x1x18xf32>)
  return %v5 : tensor<2x5x1x18xf32>
}

// LLVM 24: avg_pool2d_adaptive types=f32,f32 zero_points=True. Results: reference model.
func.func @main(%v1: tensor<1x8x1x6xf32>) -> (tensor<1x4x1x6xf32>) {
  %v2 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v3 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v4 = "tosa.const_shape"() <{values = dense<[2, 1]> : tensor<2xindex>}> : () -> (!tosa.shape<2>)
  %v5 = "tosa.const_shape"() <{values = dense<[2, 3]> : tensor<2xindex>}> : () -> (!tosa.shape<2>)
  %v6 = "tosa.const_shape"() <{values = dense<[0, 0, 0, 0]> : tensor<4xindex>}> : () -> (!tosa.shape<4>)
  %v7 = "tosa.avg_pool2d_adaptive"(%v1, %v2, %v3, %v4, %v5, %v6) <{acc_type = f32}> : (tensor<1x8x1x6xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> (tensor<1x4x1x6xf32>)
  return %v7 : tensor<1x4x1x6xf32>
}

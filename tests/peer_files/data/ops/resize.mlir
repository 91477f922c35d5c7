// LLVM 22: resize element=f32 mode=BILINEAR. Results: reference model.
func.func @main(%v1: tensor<1x2x1x4xf32>) -> (tensor<1x10x1x4xf32>) {
  %v2 = tosa.const_shape  {values = dense<[5, 1, 4, 2]> : tensor<4xindex>} : () -> (!tosa.shape<4>)
  %v3 = tosa.const_shape  {values = dense<[-4, 3]> : tensor<2xindex>} : () -> (!tosa.shape<2>)
  %v4 = tosa.const_shape  {values = dense<[0, 3]> : tensor<2xindex>} : () -> (!tosa.shape<2>)
  %v5 = tosa.resize %v1, %v2, %v3, %v4 {mode = BILINEAR} : (tensor<1x2x1x4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x10x1x4xf32>)
  return %v5 : tensor<1x10x1x4xf32>
}

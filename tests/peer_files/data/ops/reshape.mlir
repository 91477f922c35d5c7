// LLVM 22: reshape element=f32. Results: reference model.
func.func @main(%v1: tensor<35xf32>) -> (tensor<5x7x1xf32>) {
  %v2 = tosa.const_shape  {values = dense<[5, 7, 1]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v3 = tosa.reshape %v1, %v2 : (tensor<35xf32>, !tosa.shape<3>) -> (tensor<5x7x1xf32>)
  return %v3 : tensor<5x7x1xf32>
}

// LLVM 22: slice element=f32. Results: reference model.
func.func @main(%v1: tensor<35xf32>) -> (tensor<2xf32>) {
  %v2 = tosa.const_shape  {values = dense<[33]> : tensor<1xindex>} : () -> (!tosa.shape<1>)
  %v3 = tosa.const_shape  {values = dense<[2]> : tensor<1xindex>} : () -> (!tosa.shape<1>)
  %v4 = tosa.slice %v1, %v2, %v3 : (tensor<35xf32>, !tosa.shape<1>, !tosa.shape<1>) -> (tensor<2xf32>)
  return %v4 : tensor<2xf32>
}

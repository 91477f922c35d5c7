// LLVM 22: tile element=f32. Results: reference model.
func.func @main(%v1: tensor<32xf32>) -> (tensor<64xf32>) {
  %v2 = tosa.const_shape  {values = dense<[2]> : tensor<1xindex>} : () -> (!tosa.shape<1>)
  %v3 = tosa.tile %v1, %v2 : (tensor<32xf32>, !tosa.shape<1>) -> (tensor<64xf32>)
  return %v3 : tensor<64xf32>
}

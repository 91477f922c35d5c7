// LLVM 22: concat_shape. Results: reference model.
func.func @main(%v4: tensor<1x1xi8>) -> (tensor<2x1xi8>) {
  %v1 = tosa.const_shape  {values = dense<[2]> : tensor<1xindex>} : () -> (!tosa.shape<1>)
  %v2 = tosa.const_shape  {values = dense<[1]> : tensor<1xindex>} : () -> (!tosa.shape<1>)
  %v3 = tosa.concat_shape %v1, %v2 : (!tosa.shape<1>, !tosa.shape<1>) -> (!tosa.shape<2>)
  %v5 = tosa.tile %v4, %v3 : (tensor<1x1xi8>, !tosa.shape<2>) -> (tensor<2x1xi8>)
  return %v5 : tensor<2x1xi8>
}

// LLVM 22: sub_shape. Results: reference model.
func.func @main(%v4: tensor<1x1x1xi8>) -> (tensor<6x3x1xi8>) {
  %v1 = tosa.const_shape  {values = dense<[7, 8, 13]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v2 = tosa.const_shape  {values = dense<[1, 5, 12]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v3 = tosa.sub_shape %v1, %v2 : (!tosa.shape<3>, !tosa.shape<3>) -> (!tosa.shape<3>)
  %v5 = tosa.tile %v4, %v3 : (tensor<1x1x1xi8>, !tosa.shape<3>) -> (tensor<6x3x1xi8>)
  return %v5 : tensor<6x3x1xi8>
}

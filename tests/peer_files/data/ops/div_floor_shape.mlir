// LLVM 22: div_floor_shape. Results: reference model.
func.func @main(%v4: tensor<1x1x1xi8>) -> (tensor<2x1x2xi8>) {
  %v1 = tosa.const_shape  {values = dense<[5, 12, 6]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v2 = tosa.const_shape  {values = dense<[2, 8, 3]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v3 = tosa.div_floor_shape %v1, %v2 : (!tosa.shape<3>, !tosa.shape<3>) -> (!tosa.shape<3>)
  %v5 = tosa.tile %v4, %v3 : (tensor<1x1x1xi8>, !tosa.shape<3>) -> (tensor<2x1x2xi8>)
  return %v5 : tensor<2x1x2xi8>
}

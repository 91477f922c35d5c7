// LLVM 22: add_shape. Results: reference model.
func.func @main(%v4: tensor<1x1x1xi8>) -> (tensor<5x18x5xi8>) {
  %v1 = tosa.const_shape  {values = dense<[3, 16, 3]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v2 = tosa.const_shape  {values = dense<[2, 2, 2]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v3 = tosa.add_shape %v1, %v2 : (!tosa.shape<3>, !tosa.shape<3>) -> (!tosa.shape<3>)
  %v5 = tosa.tile %v4, %v3 : (tensor<1x1x1xi8>, !tosa.shape<3>) -> (tensor<5x18x5xi8>)
  return %v5 : tensor<5x18x5xi8>
}

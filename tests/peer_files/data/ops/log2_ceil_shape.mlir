// LLVM 22: log2_ceil_shape. Results: reference model.
func.func @main(%v3: tensor<1x1x1xi8>) -> (tensor<2x1x3xi8>) {
  %v1 = tosa.const_shape  {values = dense<[4, 2, 7]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v2 = tosa.log2_ceil_shape %v1 : (!tosa.shape<3>) -> (!tosa.shape<3>)
  %v4 = tosa.tile %v3, %v2 : (tensor<1x1x1xi8>, !tosa.shape<3>) -> (tensor<2x1x3xi8>)
  return %v4 : tensor<2x1x3xi8>
}

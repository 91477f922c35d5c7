// LLVM 22: exp2_shape. Results: NumPy.
func.func @main(%v3: tensor<1x1x1xi8>) -> (tensor<8x4x4xi8>) {
  %v1 = tosa.const_shape  {values = dense<[3, 2, 2]> : tensor<3xindex>} : () -> (!tosa.shape<3>)
  %v2 = tosa.exp2_shape %v1 : (!tosa.shape<3>) -> (!tosa.shape<3>)
  %v4 = tosa.tile %v3, %v2 : (tensor<1x1x1xi8>, !tosa.shape<3>) -> (tensor<8x4x4xi8>)
  return %v4 : tensor<8x4x4xi8>
}

// LLVM 22: const_shape. Results: reference model.
func.func @main(%v2: tensor<1xi8>) -> (tensor<1xi8>) {
  %v1 = tosa.const_shape  {values = dense<[1]> : tensor<1xindex>} : () -> (!tosa.shape<1>)
  %v3 = tosa.tile %v2, %v1 : (tensor<1xi8>, !tosa.shape<1>) -> (tensor<1xi8>)
  return %v3 : tensor<1xi8>
}

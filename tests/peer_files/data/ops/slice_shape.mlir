// LLVM 22: slice_shape. Results: reference model.
func.func @main(%v5: tensor<1xi8>) -> (tensor<4xi8>) {
  %v1 = tosa.const_shape  {values = dense<[4, 4]> : tensor<2xindex>} : () -> (!tosa.shape<2>)
  %v2 = "tosa.const"() <{values = dense<[1]> : tensor<1xi32>}> : () -> (tensor<1xi32>)
  %v3 = "tosa.const"() <{values = dense<[1]> : tensor<1xi32>}> : () -> (tensor<1xi32>)
  %v4 = tosa.slice_shape %v1, %v2, %v3 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> (!tosa.shape<1>)
  %v6 = tosa.tile %v5, %v4 : (tensor<1xi8>, !tosa.shape<1>) -> (tensor<4xi8>)
  return %v6 : tensor<4xi8>
}

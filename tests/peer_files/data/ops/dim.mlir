// LLVM 22: dim. Results: reference model.
func.func @main(%v1: tensor<33xf32>, %v3: tensor<1xi8>) -> (tensor<33xi8>) {
  %v2 = tosa.dim %v1 {axis = 0 : i32} : (tensor<33xf32>) -> (!tosa.shape<1>)
  %v4 = tosa.tile %v3, %v2 : (tensor<1xi8>, !tosa.shape<1>) -> (tensor<33xi8>)
  return %v4 : tensor<33xi8>
}

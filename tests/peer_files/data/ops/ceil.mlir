// LLVM 22: ceil element=f32. Results: reference model.
func.func @main(%v1: tensor<36xf32>) -> (tensor<36xf32>) {
  %v2 = tosa.ceil %v1 : (tensor<36xf32>) -> (tensor<36xf32>)
  return %v2 : tensor<36xf32>
}

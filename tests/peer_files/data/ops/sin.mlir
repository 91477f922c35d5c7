// LLVM 22: sin element=f32. Results: reference model.
func.func @main(%v1: tensor<35xf32>) -> (tensor<35xf32>) {
  %v2 = tosa.sin %v1 : (tensor<35xf32>) -> (tensor<35xf32>)
  return %v2 : tensor<35xf32>
}

// LLVM 22: floor element=f32. Results: reference model.
func.func @main(%v1: tensor<37xf32>) -> (tensor<37xf32>) {
  %v2 = tosa.floor %v1 : (tensor<37xf32>) -> (tensor<37xf32>)
  return %v2 : tensor<37xf32>
}

// LLVM 22: erf element=f32. Results: reference model.
func.func @main(%v1: tensor<33xf32>) -> (tensor<33xf32>) {
  %v2 = tosa.erf %v1 : (tensor<33xf32>) -> (tensor<33xf32>)
  return %v2 : tensor<33xf32>
}

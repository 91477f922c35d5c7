// LLVM 22: cos element=f32. Results: reference model.
func.func @main(%v1: tensor<1x34xf32>) -> (tensor<1x34xf32>) {
  %v2 = tosa.cos %v1 : (tensor<1x34xf32>) -> (tensor<1x34xf32>)
  return %v2 : tensor<1x34xf32>
}

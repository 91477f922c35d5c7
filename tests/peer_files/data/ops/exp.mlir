// LLVM 22: exp element=f32. Results: reference model.
func.func @main(%v1: tensor<32xf32>) -> (tensor<32xf32>) {
  %v2 = tosa.exp %v1 : (tensor<32xf32>) -> (tensor<32xf32>)
  return %v2 : tensor<32xf32>
}

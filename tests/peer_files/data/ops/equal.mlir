// LLVM 22: equal element=f32. Results: reference model.
func.func @main(%v1: tensor<32xf32>, %v2: tensor<32xf32>) -> (tensor<32xi1>) {
  %v3 = tosa.equal %v1, %v2 : (tensor<32xf32>, tensor<32xf32>) -> (tensor<32xi1>)
  return %v3 : tensor<32xi1>
}

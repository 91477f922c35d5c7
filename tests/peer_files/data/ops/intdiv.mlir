// LLVM 22: intdiv element=i32. Results: reference model.
func.func @main(%v1: tensor<32xi32>, %v2: tensor<32xi32>) -> (tensor<32xi32>) {
  %v3 = tosa.intdiv %v1, %v2 : (tensor<32xi32>, tensor<32xi32>) -> (tensor<32xi32>)
  return %v3 : tensor<32xi32>
}

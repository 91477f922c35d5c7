// LLVM 22: bitwise_or element=i32. Results: reference model.
func.func @main(%v1: tensor<1x32xi32>, %v2: tensor<1x32xi32>) -> (tensor<1x32xi32>) {
  %v3 = tosa.bitwise_or %v1, %v2 : (tensor<1x32xi32>, tensor<1x32xi32>) -> (tensor<1x32xi32>)
  return %v3 : tensor<1x32xi32>
}

// LLVM 22: bitwise_not element=i32. Results: reference model.
func.func @main(%v1: tensor<35xi32>) -> (tensor<35xi32>) {
  %v2 = tosa.bitwise_not %v1 : (tensor<35xi32>) -> (tensor<35xi32>)
  return %v2 : tensor<35xi32>
}

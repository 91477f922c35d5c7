// LLVM 22: cast types=f32,i32. Results: reference model.
func.func @main(%v1: tensor<32xf32>) -> (tensor<32xi32>) {
  %v2 = tosa.cast %v1 : (tensor<32xf32>) -> (tensor<32xi32>)
  return %v2 : tensor<32xi32>
}

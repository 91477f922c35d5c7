// LLVM 22: reduce_all. Results: reference model.
func.func @main(%v1: tensor<32x4xi1>) -> (tensor<32x1xi1>) {
  %v2 = tosa.reduce_all %v1 {axis = 1 : i32} : (tensor<32x4xi1>) -> (tensor<32x1xi1>)
  return %v2 : tensor<32x1xi1>
}

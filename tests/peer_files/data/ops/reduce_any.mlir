// LLVM 22: reduce_any. Results: reference model.
func.func @main(%v1: tensor<4x35xi1>) -> (tensor<1x35xi1>) {
  %v2 = tosa.reduce_any %v1 {axis = 0 : i32} : (tensor<4x35xi1>) -> (tensor<1x35xi1>)
  return %v2 : tensor<1x35xi1>
}

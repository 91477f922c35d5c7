// LLVM 22: clz element=i32. Results: reference model.
func.func @main(%v1: tensor<34x1xi32>) -> (tensor<34x1xi32>) {
  %v2 = tosa.clz %v1 : (tensor<34x1xi32>) -> (tensor<34x1xi32>)
  return %v2 : tensor<34x1xi32>
}

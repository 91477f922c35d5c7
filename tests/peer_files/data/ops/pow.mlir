// LLVM 22: pow element=f32. Results: reference model.
func.func @main(%v1: tensor<34xf32>, %v2: tensor<34xf32>) -> (tensor<34xf32>) {
  %v3 = tosa.pow %v1, %v2 : (tensor<34xf32>, tensor<34xf32>) -> (tensor<34xf32>)
  return %v3 : tensor<34xf32>
}

// LLVM 22: select element=f32. Results: reference model.
func.func @main(%v1: tensor<34xi1>, %v2: tensor<34xf32>, %v3: tensor<34xf32>) -> (tensor<34xf32>) {
  %v4 = tosa.select %v1, %v2, %v3 : (tensor<34xi1>, tensor<34xf32>, tensor<34xf32>) -> (tensor<34xf32>)
  return %v4 : tensor<34xf32>
}

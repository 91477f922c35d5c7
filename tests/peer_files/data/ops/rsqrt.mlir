// LLVM 22: rsqrt element=f32. Results: reference model.
func.func @main(%v1: tensor<34xf32>) -> (tensor<34xf32>) {
  %v2 = tosa.rsqrt %v1 : (tensor<34xf32>) -> (tensor<34xf32>)
  return %v2 : tensor<34xf32>
}

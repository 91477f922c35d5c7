// LLVM 22: gather element=f32 index=i32. Results: reference model.
func.func @main(%v1: tensor<1x1x2xf32>, %v2: tensor<1x1xi32>) -> (tensor<1x1x2xf32>) {
  %v3 = tosa.gather %v1, %v2 : (tensor<1x1x2xf32>, tensor<1x1xi32>) -> (tensor<1x1x2xf32>)
  return %v3 : tensor<1x1x2xf32>
}

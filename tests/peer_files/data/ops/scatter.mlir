// LLVM 22: scatter element=f32 index=i32. Results: reference model.
func.func @main(%v1: tensor<1x1x2xf32>, %v2: tensor<1x1xi32>, %v3: tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>) {
  %v4 = tosa.scatter %v1, %v2, %v3 : (tensor<1x1x2xf32>, tensor<1x1xi32>, tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>)
  return %v4 : tensor<1x1x2xf32>
}

// LLVM 19: reduce_prod element=f32. Results: mlir-runner.
func.func @main(%v1: tensor<4x40xf32>) -> (tensor<1x40xf32>) {
  %v2 = tosa.reduce_prod %v1 {axis = 0 : i32} : (tensor<4x40xf32>) -> (tensor<1x40xf32>)
  return %v2 : tensor<1x40xf32>
}

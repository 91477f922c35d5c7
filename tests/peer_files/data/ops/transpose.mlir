// LLVM 22: transpose element=f32. Results: reference model.
func.func @main(%v1: tensor<32xf32>) -> (tensor<32xf32>) {
  %v2 = tosa.transpose %v1 {perms = array<i32: 0>} : (tensor<32xf32>) -> (tensor<32xf32>)
  return %v2 : tensor<32xf32>
}

// LLVM 19: int_div element=i32. Results: mlir-runner.
func.func @main(%v1: tensor<35xi32>, %v2: tensor<35xi32>) -> (tensor<35xi32>) {
  %v3 = tosa.int_div %v1, %v2 : (tensor<35xi32>, tensor<35xi32>) -> (tensor<35xi32>)
  return %v3 : tensor<35xi32>
}

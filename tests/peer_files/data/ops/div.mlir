// LLVM 17: div element=i32. Results: mlir-runner.
func.func @main(%v1: tensor<1x32xi32>, %v2: tensor<1x32xi32>) -> (tensor<1x32xi32>) {
  %v3 = "tosa.div"(%v1, %v2) : (tensor<1x32xi32>, tensor<1x32xi32>) -> (tensor<1x32xi32>)
  return %v3 : tensor<1x32xi32>
}

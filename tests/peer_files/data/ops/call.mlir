// LLVM 22: call element=f32. Results: mlir-runner.
func.func private @step(%v3: tensor<32xf32>, %v4: tensor<32xf32>) -> (tensor<32xf32>, tensor<32xf32>) {
  %v5 = tosa.sub %v3, %v4 : (tensor<32xf32>, tensor<32xf32>) -> (tensor<32xf32>)
  return %v4, %v5 : tensor<32xf32>, tensor<32xf32>
}
func.func @main(%v1: tensor<32xf32>, %v2: tensor<32xf32>) -> (tensor<32xf32>, tensor<32xf32>) {
  %v6, %v7 = func.call @step(%v1, %v2) : (tensor<32xf32>, tensor<32xf32>) -> (tensor<32xf32>, tensor<32xf32>)
  return %v6, %v7 : tensor<32xf32>, tensor<32xf32>
}

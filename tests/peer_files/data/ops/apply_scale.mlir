// LLVM 22: apply_scale rounding=DOUBLE_ROUND. Results: mlir-runner.
func.func @main(%v1: tensor<32xi32>, %v2: tensor<32xi32>, %v3: tensor<32xi8>, %v5: tensor<32xi32>, %v6: tensor<32xi32>, %v7: tensor<32xi8>, %v9: tensor<32xi32>, %v10: tensor<32xi32>, %v11: tensor<32xi8>) -> (tensor<32xi32>, tensor<32xi32>, tensor<32xi32>) {
  %v4 = tosa.apply_scale %v1, %v2, %v3 {rounding_mode = DOUBLE_ROUND} : (tensor<32xi32>, tensor<32xi32>, tensor<32xi8>) -> (tensor<32xi32>)
  %v8 = tosa.apply_scale %v5, %v6, %v7 {rounding_mode = DOUBLE_ROUND} : (tensor<32xi32>, tensor<32xi32>, tensor<32xi8>) -> (tensor<32xi32>)
  %v12 = tosa.apply_scale %v9, %v10, %v11 {rounding_mode = DOUBLE_ROUND} : (tensor<32xi32>, tensor<32xi32>, tensor<32xi8>) -> (tensor<32xi32>)
  return %v4, %v8, %v12 : tensor<32xi32>, tensor<32xi32>, tensor<32xi32>
}

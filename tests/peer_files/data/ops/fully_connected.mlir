// LLVM 19: fully_connected types=i8,i32 zero_points=True. Results: mlir-runner.
func.func @main(%v1: tensor<4x1xi8>, %v2: tensor<7x1xi8>, %v3: tensor<7xi32>) -> (tensor<4x7xi32>) {
  %v4 = tosa.fully_connected %v1, %v2, %v3 {quantization_info = #tosa.conv_quant<input_zp = 96, weight_zp = -118>} : (tensor<4x1xi8>, tensor<7x1xi8>, tensor<7xi32>) -> (tensor<4x7xi32>)
  return %v4 : tensor<4x7xi32>
}

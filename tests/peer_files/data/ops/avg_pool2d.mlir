// LLVM 22: avg_pool2d types=i8,i32 zero_points=True. Results: reference model.
func.func @main(%v1: tensor<1x4x4x2xi8>) -> (tensor<1x4x2x2xi8>) {
  %v2 = "tosa.const"() <{values = dense<[-105]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v3 = "tosa.const"() <{values = dense<[83]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v4 = tosa.avg_pool2d %v1, %v2, %v3 {acc_type = i32, kernel = array<i64: 2, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 3>} : (tensor<1x4x4x2xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x4x2x2xi8>)
  return %v4 : tensor<1x4x2x2xi8>
}

// LLVM 22: negate element=i8 zero_points=True. Results: reference model.
func.func @main(%v1: tensor<1x1x39xi8>) -> (tensor<1x1x39xi8>) {
  %v2 = "tosa.const"() <{values = dense<[-15]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v3 = "tosa.const"() <{values = dense<[-23]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v4 = tosa.negate %v1, %v2, %v3 : (tensor<1x1x39xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x1x39xi8>)
  return %v4 : tensor<1x1x39xi8>
}

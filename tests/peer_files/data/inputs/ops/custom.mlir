// LLVM 22: its three strings differ, so that none can take another's place.
func.func @main(%x: tensor<2xf32>) -> tensor<3xi8> {
  %0 = tosa.custom %x {domain_name = "domain", implementation_attrs = "options", operator_name = "operator"} : (tensor<2xf32>) -> tensor<3xi8>
  return %0 : tensor<3xi8>
}

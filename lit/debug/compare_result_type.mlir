// %b is 5% larger than %a, which the tolerance of its type would hide.
// RUN: not tosa-opt --tosa-extract=to=a %s --compare %s 2>&1 | FileCheck %s --implicit-check-not=equal

// CHECK: error: func.func: the type of result 0 of @main differs: it is a tensor<64xbf16>, and that of its counterpart a tensor<64xf32>
func.func @main(%x: tensor<64xf32>) -> (tensor<64xbf16>) {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = "tosa.const"() <{values = dense<1.05> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.abs %x : (tensor<64xf32>) -> tensor<64xf32>
  %m = tosa.mul %a, %c, %s : (tensor<64xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<64xf32>
  %b = tosa.cast %m : (tensor<64xf32>) -> tensor<64xbf16>
  return %b : tensor<64xbf16>
}

// The U55 fuses a widening into one operand only, so a square gains from a second one. The U85
// does not, and so keeps the model as it is.
// RUN: tosa-opt --target=ethos-u55 --print-rewrites %s -o %t.tosa 2>&1 | FileCheck %s --check-prefix=U55
// RUN: tosa-opt --target=ethos-u85 --print-rewrites %s -o %t.tosa 2>&1 | FileCheck %s --check-prefix=U85 --implicit-check-not="applied widen"

// U55: applied widen-each-operand (exact) to tosa.mul
// U85: refused widen-each-operand (exact) on tosa.mul: it is not expected to save cycles
func.func @main(%x: tensor<1x16x16x16xi16>) -> tensor<1x16x16x16xi16> {
  %one = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %keep = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %shift = "tosa.const"() <{values = dense<45> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero16 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %wide = tosa.rescale %x, %one, %keep, %zero16, %zero32 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x16x16x16xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi32>) -> tensor<1x16x16x16xi32>
  %square = tosa.mul %wide, %wide, %zero8 : (tensor<1x16x16x16xi32>, tensor<1x16x16x16xi32>, tensor<1xi8>) -> tensor<1x16x16x16xi32>
  %y = tosa.rescale %square, %one, %shift, %zero32, %zero16 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x16x16x16xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi16>) -> tensor<1x16x16x16xi16>
  return %y : tensor<1x16x16x16xi16>
}

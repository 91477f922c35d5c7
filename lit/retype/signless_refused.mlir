// An op that depends on the sign, and has no signless spelling, is an error. Less half the range,
// these numbers would need a zero point, which only 8 bits may have.
// RUN: not tosa-opt --tosa-convert-integer-type-to-signless %s 2>&1 | FileCheck %s

// CHECK: error: tosa.negate: would compute something else if its integers lost their sign
func.func @negate(%x: tensor<2xui16>) -> tensor<2xui16> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xui16>}> : () -> tensor<1xui16>
  %0 = tosa.negate %x, %zero, %zero : (tensor<2xui16>, tensor<1xui16>, tensor<1xui16>) -> tensor<2xui16>
  return %0 : tensor<2xui16>
}

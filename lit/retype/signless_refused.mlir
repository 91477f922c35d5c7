// An op that depends on the sign, and has no signless spelling, is an error.
// RUN: not tosa-opt --tosa-convert-integer-type-to-signless %s 2>&1 | FileCheck %s

// CHECK: error: tosa.abs: would compute something else if its integers lost their sign
func.func @abs(%x: tensor<2xui8>) -> tensor<2xui8> {
  %0 = tosa.abs %x : (tensor<2xui8>) -> tensor<2xui8>
  return %0 : tensor<2xui8>
}

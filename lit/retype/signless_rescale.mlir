// A rescale says with a flag what its type said. LLVM 19 has no such flag.
// RUN: tosa-opt --input-version=20 --tosa-convert-integer-type-to-signless %s | FileCheck %s
// RUN: not tosa-opt --input-version=19 --tosa-convert-integer-type-to-signless %s 2>&1 | FileCheck %s --check-prefix=OLD

// CHECK: tosa.rescale {{.*}}input_unsigned = true{{.*}} : (tensor<2xi8>) -> tensor<2xi8>
// OLD: LLVM 19 cannot express input_unsigned = true
func.func @rescale(%x: tensor<2xui8>) -> tensor<2xi8> {
  %0 = tosa.rescale %x {double_round = false, input_zp = 128 : i32, multiplier = array<i32: 1073741824>, output_zp = 0 : i32, per_channel = false, scale32 = true, shift = array<i8: 30>} : (tensor<2xui8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

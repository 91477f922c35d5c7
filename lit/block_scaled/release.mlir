// RUN: not tosa-opt %s 2>&1 | FileCheck %s
// RUN: not tosa-opt --input-version=22 %s 2>&1 | FileCheck --check-prefix=NAMED %s

// CHECK: error: the file mixes releases: this tosa.reverse is written as in {{.*}}, but the !tosa.block_scaled on line [[@LINE+2]] as in LLVM 24
// NAMED: error: LLVM 22 has no !tosa.block_scaled
!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
func.func @main(%x: tensor<2x32x!fp4>) -> tensor<2x32x!fp4> {
  %0 = tosa.reverse %x {axis = 0 : i32} : (tensor<2x32x!fp4>) -> tensor<2x32x!fp4>
  return %0 : tensor<2x32x!fp4>
}

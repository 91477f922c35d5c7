// An op that only LLVM 24 has prints back.
// RUN: tosa-opt %s | FileCheck %s

// CHECK: %1 = tosa.reshape_block_scaled %arg0, %0 block_size<BLOCK_SIZE_1> : (
func.func @reshape(%x: tensor<4x32xf4E2M1FN>) {
  %0 = tosa.const_shape values(dense<[2, 64]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %1 = tosa.reshape_block_scaled %x, %0 block_size<BLOCK_SIZE_1> : (tensor<4x32xf4E2M1FN>, !tosa.shape<2>) -> tensor<2x64xf4E2M1FN>
  return
}

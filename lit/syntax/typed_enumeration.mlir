// MLIR takes a type after a dialect's attribute, and drops it.
// RUN: tosa-opt %s | FileCheck %s

// CHECK: {block_size = BLOCK_SIZE_32}
func.func @main(%a: tensor<2x32xf8E5M2>, %s: tensor<2x1xf8E8M0FNU>) -> tensor<2x32xf32> {
  %0 = tosa.cast_from_block_scaled %a, %s {block_size = #tosa.block_size<BLOCK_SIZE_32> : i32} : (tensor<2x32xf8E5M2>, tensor<2x1xf8E8M0FNU>) -> tensor<2x32xf32>
  return %0 : tensor<2x32xf32>
}

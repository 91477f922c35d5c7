// RUN: tosa-opt --run %s | FileCheck %s

// Two 4-bit values share a byte, the first in its low half.

// CHECK: dense<[5.000000e-01, 1.000000e+00, 5.000000e-01,
func.func @main() -> tensor<32xf32> {
  %values = tosa.const values(dense_resource<packed> : tensor<32xf4E2M1FN>) : () -> tensor<32xf4E2M1FN>
  %scales = tosa.const values(dense<1.0> : tensor<1xf8E8M0FNU>) : () -> tensor<1xf8E8M0FNU>
  %0 = tosa.cast_from_block_scaled %values, %scales block_size<BLOCK_SIZE_32> : (tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>) -> tensor<32xf32>
  return %0 : tensor<32xf32>
}
{-# dialect_resources: {builtin: {packed: "0x0100000021212121212121212121212121212121"}} #-}

// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>

// CHECK-LABEL: @slice_inside_a_block
// CHECK: tosa.slice
func.func @slice_inside_a_block() -> tensor<32x!fp4> {
  %x = tosa.const values(dense<"0x02"> : tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.0, 8.0}>>) : () -> tensor<64x!fp4>
  %start = tosa.const_shape values(dense<16> : tensor<1xindex>) : () -> !tosa.shape<1>
  %size = tosa.const_shape values(dense<32> : tensor<1xindex>) : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<64x!fp4>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<32x!fp4>
  return %r : tensor<32x!fp4>
}

// Even a splat has a scale for each block, and those would take 32 MiB.
// CHECK-LABEL: @huge_splat
// CHECK: tosa.cast
func.func @huge_splat() -> tensor<32768x32768x!fp4> {
  %x = tosa.const values(dense<1.0> : tensor<32768x32768xf32>) : () -> tensor<32768x32768xf32>
  %r = tosa.cast %x : (tensor<32768x32768xf32>) -> tensor<32768x32768x!fp4>
  return %r : tensor<32768x32768x!fp4>
}

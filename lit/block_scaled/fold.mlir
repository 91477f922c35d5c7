// RUN: tosa-opt --tosa-layerwise-constant-fold --check-equivalence %s | FileCheck %s
// RUN: tosa-opt --tosa-optimize --check-equivalence %s | FileCheck --check-prefix=OPTIMIZE %s

// The values are those of Arm's reference model.

!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
!fp8 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>

// 7 would round beyond 6, the largest value, so its block gets the scale 2. 6.9 does not.
// CHECK-LABEL: @quantize
// CHECK-NEXT: dense<"0x060E0108{{0+}}070A0100{{0+}}"> : tensor<2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.000000e+00, 1.000000e+00}>>
// CHECK-NEXT: return
func.func @quantize() -> tensor<2x32x!fp4> {
  %x = tosa.const values(dense<[[7.0, -7.0, 1.0, -0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [6.9, -1.25, 0.3, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]]> : tensor<2x32xf32>) : () -> tensor<2x32xf32>
  %q = tosa.cast %x : (tensor<2x32xf32>) -> tensor<2x32x!fp4>
  return %q : tensor<2x32x!fp4>
}

// In f8E4M3FN the tie at 464 rounds down, to the even 448.
// CHECK-LABEL: @there_and_back
// CHECK-NEXT: dense<4.480000e+02> : tensor<32xf32>
// OPTIMIZE-LABEL: @there_and_back
// OPTIMIZE-NEXT: %[[Q:.*]] = tosa.const {{.*}}dense<"0x7E"> : tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN, {1.000000e+00}>>
// OPTIMIZE-NEXT: tosa.cast %[[Q]]
func.func @there_and_back() -> tensor<32xf32> {
  %x = tosa.const values(dense<464.0> : tensor<32xf32>) : () -> tensor<32xf32>
  %q = tosa.cast %x : (tensor<32xf32>) -> tensor<32x!fp8>
  %r = tosa.cast %q : (tensor<32x!fp8>) -> tensor<32xf32>
  return %r : tensor<32xf32>
}

// CHECK-LABEL: @scales_move_with_blocks
// CHECK-NEXT: dense<"0x02"> : tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {8.000000e+00, 2.000000e+00}>>
// CHECK-NEXT: return
func.func @scales_move_with_blocks() -> tensor<64x!fp4> {
  %x = tosa.const values(dense<tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.0, 8.0}>> : 1.0 : f4E2M1FN>) : () -> tensor<64x!fp4>
  %r = tosa.reverse %x axis(0) : (tensor<64x!fp4>) -> tensor<64x!fp4>
  return %r : tensor<64x!fp4>
}

// A resource packs two values into a byte: 0.5 and 1.0, sixteen times, under the scale 4.
// CHECK-LABEL: @product_of_a_resource
// CHECK-NEXT: dense<3.200000e+02> : tensor<1x1x1xf32>
func.func @product_of_a_resource() -> tensor<1x1x1xf32> {
  %w = tosa.const values(dense_resource<w> : tensor<1x1x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {4.0}>>) : () -> tensor<1x1x32x!fp4>
  %z = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %r = tosa.matmul_t %w, %w, %z, %z : (tensor<1x1x32x!fp4>, tensor<1x1x32x!fp4>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

// CHECK-LABEL: @separate_scales
// CHECK-DAG: dense<"0x60"> : tensor<32x!tosa.mxint8>
// CHECK-DAG: dense<2.000000e+00> : tensor<1xf8E8M0FNU>
// CHECK-NOT: cast_to
func.func @separate_scales() -> (tensor<32x!tosa.mxint8>, tensor<1xf8E8M0FNU>) {
  %x = tosa.const values(dense<3.0> : tensor<32xf32>) : () -> tensor<32xf32>
  %d, %s = tosa.cast_to_block_scaled %x block_size<BLOCK_SIZE_32> : (tensor<32xf32>) -> (tensor<32x!tosa.mxint8>, tensor<1xf8E8M0FNU>)
  return %d, %s : tensor<32x!tosa.mxint8>, tensor<1xf8E8M0FNU>
}

{-# dialect_resources: {builtin: {w: "0x0100000021212121212121212121212121212121"}} #-}

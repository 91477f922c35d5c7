// TARGET: iree mend-or-name
// RUN: not tosa-opt --target=iree %s 2>&1 | FileCheck %s

// IREE aborts on block-scaled types.
// CHECK: error: tosa.cast: IREE has no block-scaled data
// CHECK: error: tosa.conv2d: IREE has no block-scaled data
func.func @main(%v1: tensor<2x10x5x32xf32>, %v3: tensor<3x3x3x32xf32>, %v5: tensor<3xf32>) -> (tensor<2x4x1x3xf32>) {
  %v2 = "tosa.cast"(%v1) : (tensor<2x10x5x32xf32>) -> (tensor<2x10x5x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:!tosa.mxint8>>)
  %v4 = "tosa.cast"(%v3) : (tensor<3x3x3x32xf32>) -> (tensor<3x3x3x32xbf16>)
  %v6 = "tosa.const"() <{values = dense<[0x00000000]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v7 = "tosa.const"() <{values = dense<[0x0000]> : tensor<1xbf16>}> : () -> (tensor<1xbf16>)
  %v8 = "tosa.conv2d"(%v2, %v4, %v5, %v6, %v7) <{acc_type = f32, dilation = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 2, 3>}> : (tensor<2x10x5x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:!tosa.mxint8>>, tensor<3x3x3x32xbf16>, tensor<3xf32>, tensor<1xf32>, tensor<1xbf16>) -> (tensor<2x4x1x3xf32>)
  return %v8 : tensor<2x4x1x3xf32>
}

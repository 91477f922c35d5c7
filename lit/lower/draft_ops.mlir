// The ops of the 1.1 draft that mlir-opt-22 does not lower.
// RUN: tosa-opt --input-version=24 --tosa-to-linalg-named --tosa-to-linalg %s | FileCheck %s --implicit-check-not=block_scaled --implicit-check-not=tosa.row_gather

// Each index picks a run of two rows.
// CHECK-LABEL: @rows
// CHECK: %[[ROW:.*]] = linalg.index 1
// CHECK: %[[INDEX:.*]] = arith.divsi %[[ROW]], %c2
// CHECK-NEXT: tensor.extract %arg1[%{{.*}}, %[[INDEX]]]
// CHECK: arith.remsi %[[ROW]], %c2
func.func @rows(%table: tensor<1x5x2xf32>, %at: tensor<1x2xi32>) -> tensor<1x4x2xf32> {
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.row_gather %table, %at, %two : (tensor<1x5x2xf32>, tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x4x2xf32>
  return %0 : tensor<1x4x2xf32>
}

// The peak of each block gives its scale, and a product takes each value times its scale.
// CHECK-LABEL: @blocks
// CHECK: tensor.expand_shape %arg0 {{.*}} into tensor<1x3x2x32xf32>
// CHECK: math.absf
// CHECK: arith.bitcast {{.*}} : i8 to f8E8M0FNU
// CHECK: arith.truncf {{.*}} : f32 to f4E2M1FN
// CHECK: arith.extf {{.*}} : f8E8M0FNU to f32
// CHECK: linalg.batch_matmul {{.*}} -> tensor<1x3x3xf32>
func.func @blocks(%x: tensor<1x3x64xf32>) -> (tensor<1x3x3xf32>, tensor<1x3x64xf32>) {
  %values, %scales = tosa.cast_to_block_scaled %x block_size<BLOCK_SIZE_32> : (tensor<1x3x64xf32>) -> (tensor<1x3x64xf4E2M1FN>, tensor<1x3x2xf8E8M0FNU>)
  %0 = tosa.matmul_t_block_scaled %values, %scales, %values, %scales block_size<BLOCK_SIZE_32> : (tensor<1x3x64xf4E2M1FN>, tensor<1x3x2xf8E8M0FNU>, tensor<1x3x64xf4E2M1FN>, tensor<1x3x2xf8E8M0FNU>) -> tensor<1x3x3xf32>
  %1 = tosa.cast_from_block_scaled %values, %scales block_size<BLOCK_SIZE_32> : (tensor<1x3x64xf4E2M1FN>, tensor<1x3x2xf8E8M0FNU>) -> tensor<1x3x64xf32>
  return %0, %1 : tensor<1x3x3xf32>, tensor<1x3x64xf32>
}

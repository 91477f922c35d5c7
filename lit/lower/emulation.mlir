// Where mlir-opt's lowering is off for some values, only emulation follows it.
// RUN: tosa-opt --input-version=22 --tosa-to-linalg-named --tosa-to-linalg %s | FileCheck %s --check-prefixes=CHECK,RIGHT,INFINITE
// RUN: tosa-opt --emulate=22 --tosa-to-linalg-named --tosa-to-linalg %s | FileCheck %s --check-prefixes=CHECK,SAME,FINITE
// RUN: tosa-opt --emulate=22 --tosa-to-linalg-named --tosa-to-linalg=allow-non-finites %s | FileCheck %s --check-prefixes=CHECK,SAME,INFINITE

// CHECK-LABEL: @maximum
// INFINITE: arith.constant 0xFF800000 : f32
// FINITE: arith.constant -3.40282347E+38 : f32
func.func @maximum(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// CHECK-LABEL: @product_of_halves
// RIGHT: linalg.batch_matmul {{.*}} -> tensor<1x2x2xf32>
// SAME: linalg.batch_matmul {{.*}} -> tensor<1x2x2xf16>
func.func @product_of_halves(%x: tensor<1x2x2xf16>, %z: tensor<1xf16>) -> tensor<1x2x2xf16> {
  %0 = tosa.matmul %x, %x, %z, %z : (tensor<1x2x2xf16>, tensor<1x2x2xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2xf16>
  return %0 : tensor<1x2x2xf16>
}

// An op that folds is not lowered. This one would turn -0.0 into 0.0.
// CHECK-LABEL: @added_zero
// RIGHT: arith.addf
// SAME: return %arg0
func.func @added_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.add %x, %zero : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @transposed_conv
// CHECK: linalg.conv_2d_nhwc_fhwc
func.func @transposed_conv(%a: tensor<1x2x2x1xf32>, %z: tensor<1xf32>) -> tensor<1x4x4x1xf32> {
  %0 = tosa.transpose_conv2d %a, %a, %z, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}

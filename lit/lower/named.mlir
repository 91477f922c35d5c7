// Products and pools become linalg's named ops, the quantized ones if a zero point may not be 0.
// RUN: tosa-opt --tosa-to-linalg-named %s | FileCheck %s
// RUN: tosa-opt --tosa-to-linalg-named=prefer-conv2d-kernel-layout-hwcf %s | FileCheck %s --check-prefix=HWCF

// CHECK-LABEL: @conv
// CHECK: tensor.pad %arg0 low[0, 1, 0, 0] high[0, 0, 0, 0]
// CHECK: tensor.yield %c-3_i8
// CHECK: linalg.conv_2d_nhwc_fhwc_q {dilations = dense<1> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%padded, %arg1, %c-3_i32, %c0_i32 :
// CHECK-SAME: -> tensor<?x2x3x5xi32>
// HWCF: linalg.transpose {{.*}} permutation = [1, 2, 3, 0]
// HWCF: linalg.conv_2d_nhwc_hwcf_q
func.func @conv(%a: tensor<?x3x4x2xi8>, %w: tensor<5x2x2x2xi8>, %bias: tensor<5xi32>) -> tensor<?x2x3x5xi32> {
  %i = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %a, %w, %bias, %i, %z {acc_type = i32, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 1>} : (tensor<?x3x4x2xi8>, tensor<5x2x2x2xi8>, tensor<5xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x3x5xi32>
  return %0 : tensor<?x2x3x5xi32>
}

// CHECK-LABEL: @depthwise
// CHECK: linalg.depthwise_conv_2d_nhwc_hwcm {{.*}} -> tensor<1x2x2x2x3xf32>
// CHECK-NEXT: tosa.cast {{.*}} -> tensor<1x2x2x2x3xf16>
// CHECK-NEXT: tensor.collapse_shape
// CHECK: arith.addf {{.*}} : f16
func.func @depthwise(%a: tensor<1x3x3x2xf16>, %w: tensor<2x2x2x3xf16>, %bias: tensor<6xf16>, %z: tensor<1xf16>) -> tensor<1x2x2x6xf16> {
  %0 = tosa.depthwise_conv2d %a, %w, %bias, %z, %z {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x3x3x2xf16>, tensor<2x2x2x3xf16>, tensor<6xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2x6xf16>
  return %0 : tensor<1x2x2x6xf16>
}

// CHECK-LABEL: @transposed_conv
// CHECK: arith.select
// CHECK: } -> tensor<1x5x5x1xf32>
// CHECK: linalg.conv_2d_nhwc_fhwc {{.*}} -> tensor<1x4x4x1xf32>
func.func @transposed_conv(%a: tensor<1x2x2x1xf32>, %z: tensor<1xf32>) -> tensor<1x4x4x1xf32> {
  %0 = tosa.transpose_conv2d %a, %a, %z, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: @matmul_with_runtime_zero_points
// CHECK: tensor.extract %arg1[%c0]
// CHECK: linalg.quantized_batch_matmul
func.func @matmul_with_runtime_zero_points(%a: tensor<1x2x2xi8>, %z: tensor<1xi8>) -> tensor<1x2x2xi32> {
  %0 = tosa.matmul %a, %a, %z, %z : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}

// CHECK-LABEL: @average
// CHECK: linalg.pooling_nhwc_sum {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>}
// CHECK: %[[COUNT:.*]] = arith.sitofp
// CHECK-NEXT: arith.divf %in, %[[COUNT]]
func.func @average(%a: tensor<1x3x3x1xf32>, %z: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = tosa.avg_pool2d %a, %z, %z {acc_type = f32, kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @unsigned_pool
// CHECK: linalg.pooling_nhwc_max_unsigned {{.*}} -> tensor<1x2x2x1xi8>
func.func @unsigned_pool(%a: tensor<1x3x3x1xui8>) -> tensor<1x2x2x1xui8> {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x3x3x1xui8>) -> tensor<1x2x2x1xui8>
  return %0 : tensor<1x2x2x1xui8>
}

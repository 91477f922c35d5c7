// Ops that take splats to a splat fold without spelling one out.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @integer_sum
// CHECK-NEXT: dense<2000000000> : tensor<1xi32>
// CHECK-NEXT: return
func.func @integer_sum() -> tensor<1xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2000000000xi32>}> : () -> tensor<2000000000xi32>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<2000000000xi32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

// CHECK-LABEL: @matmul
// CHECK-NEXT: dense<6000> : tensor<2x100000x100000xi32>
// CHECK-NEXT: return
func.func @matmul() -> tensor<2x100000x100000xi32> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<2x100000x1000xi8>}> : () -> tensor<2x100000x1000xi8>
  %1 = "tosa.const"() <{values = dense<3> : tensor<2x1000x100000xi8>}> : () -> tensor<2x1000x100000xi8>
  %2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.matmul %0, %1, %2, %3 : (tensor<2x100000x1000xi8>, tensor<2x1000x100000xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x100000x100000xi32>
  return %4 : tensor<2x100000x100000xi32>
}

// CHECK-LABEL: @conv2d
// CHECK-NEXT: dense<3.700000e+01> : tensor<1x50000x99999x8xf32>
// CHECK-NEXT: return
func.func @conv2d() -> tensor<1x50000x99999x8xf32> {
  %0 = "tosa.const"() <{values = dense<2.0> : tensor<1x100001x100000x3xf32>}> : () -> tensor<1x100001x100000x3xf32>
  %1 = "tosa.const"() <{values = dense<1.0> : tensor<8x3x2x3xf32>}> : () -> tensor<8x3x2x3xf32>
  %2 = "tosa.const"() <{values = dense<1.0> : tensor<8xf32>}> : () -> tensor<8xf32>
  %3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = tosa.conv2d %0, %1, %2, %3, %3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x100001x100000x3xf32>, tensor<8x3x2x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x50000x99999x8xf32>
  return %4 : tensor<1x50000x99999x8xf32>
}

// CHECK-LABEL: @depthwise
// CHECK-NEXT: dense<1.300000e+01> : tensor<1x99998x99999x6xf32>
// CHECK-NEXT: return
func.func @depthwise() -> tensor<1x99998x99999x6xf32> {
  %0 = "tosa.const"() <{values = dense<2.0> : tensor<1x100000x100000x3xf32>}> : () -> tensor<1x100000x100000x3xf32>
  %1 = "tosa.const"() <{values = dense<1.0> : tensor<3x2x3x2xf32>}> : () -> tensor<3x2x3x2xf32>
  %2 = "tosa.const"() <{values = dense<1.0> : tensor<6xf32>}> : () -> tensor<6xf32>
  %3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = tosa.depthwise_conv2d %0, %1, %2, %3, %3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x100000x100000x3xf32>, tensor<3x2x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x99998x99999x6xf32>
  return %4 : tensor<1x99998x99999x6xf32>
}

// CHECK-LABEL: @padding_shows
// CHECK-NEXT: dense<{{.*}}1.000000e+00], [2.000000e+00]
// CHECK-NEXT: return
func.func @padding_shows() -> tensor<1x1x2x1xf32> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.conv2d %0, %0, %1, %1, %1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  return %2 : tensor<1x1x2x1xf32>
}

// CHECK-LABEL: @pool
// CHECK-NEXT: dense<7> : tensor<1x50000x50000x4xi8>
// CHECK-NEXT: return
func.func @pool() -> tensor<1x50000x50000x4xi8> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<1x100000x100000x4xi8>}> : () -> tensor<1x100000x100000x4xi8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x100000x100000x4xi8>) -> tensor<1x50000x50000x4xi8>
  return %1 : tensor<1x50000x50000x4xi8>
}

// CHECK-LABEL: @resize
// CHECK-NEXT: dense<7> : tensor<1x8192x8192x64xi8>
// CHECK-NEXT: return
func.func @resize() -> tensor<1x8192x8192x64xi8> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<1x4096x4096x64xi8>}> : () -> tensor<1x4096x4096x64xi8>
  %1 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %2 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.resize %0, %1, %2, %3 {mode = NEAREST_NEIGHBOR} : (tensor<1x4096x4096x64xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8192x8192x64xi8>
  return %4 : tensor<1x8192x8192x64xi8>
}

// CHECK-LABEL: @table
// CHECK-NEXT: dense<1> : tensor<100000000000xi8>
// CHECK-NEXT: return
func.func @table() -> tensor<100000000000xi8> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<100000000000xi8>}> : () -> tensor<100000000000xi8>
  %1 = "tosa.const"() <{values = dense<[0, 1]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %2 = tosa.const_shape {values = dense<128> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.tile %1, %2 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<256xi8>
  %4 = tosa.table %0, %3 : (tensor<100000000000xi8>, tensor<256xi8>) -> tensor<100000000000xi8>
  return %4 : tensor<100000000000xi8>
}

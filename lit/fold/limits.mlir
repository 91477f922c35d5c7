// A fold that would take too long or too much memory is not attempted.
// RUN: tosa-opt --tosa-layerwise-constant-fold --report %s -o %t 2>&1 | FileCheck %s

// CHECK: tosa.reduce_product stays: it needs more than the limit of 2^31 steps
func.func @long_product() -> tensor<1xf64> {
  %0 = "tosa.const"() <{values = dense<1.000000001> : tensor<2000000000xf64>}> : () -> tensor<2000000000xf64>
  %1 = tosa.reduce_product %0 {axis = 0 : i32} : (tensor<2000000000xf64>) -> tensor<1xf64>
  return %1 : tensor<1xf64>
}

// CHECK: tosa.reduce_sum stays: the result is unpredictable
func.func @sum_overflows() -> tensor<1xi32> {
  %0 = "tosa.const"() <{values = dense<2> : tensor<2000000000xi32>}> : () -> tensor<2000000000xi32>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<2000000000xi32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

// CHECK: tosa.conv2d stays: it needs more than the limit of 2^31 steps
func.func @deep_kernel() -> tensor<1x1x1x1xf32> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %1 = "tosa.const"() <{values = dense<1.0> : tensor<1x2000x2000x1xf32>}> : () -> tensor<1x2000x2000x1xf32>
  %2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = tosa.conv2d %0, %1, %2, %2, %2 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1999, 0, 1999, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xf32>, tensor<1x2000x2000x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %3 : tensor<1x1x1x1xf32>
}

// CHECK: tosa.max_pool2d stays: it needs more than the limit of 2^31 steps
func.func @wide_window() -> tensor<1x100x100x1xi8> {
  %0 = "tosa.const"() <{values = dense<[[[[1], [2]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 400, 400>, pad = array<i64: 249, 249, 249, 248>, stride = array<i64: 1, 1>} : (tensor<1x1x2x1xi8>) -> tensor<1x100x100x1xi8>
  return %1 : tensor<1x100x100x1xi8>
}

// CHECK: tosa.tile stays: growth
// CHECK: tosa.reduce_max stays: it uses the result of a constant op that stays; no option
func.func @costly_group() -> tensor<1xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.const_shape {values = dense<120000000> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.tile %0, %1 : (tensor<2xi32>, !tosa.shape<1>) -> tensor<240000000xi32>
  %3 = tosa.add %2, %2 : (tensor<240000000xi32>, tensor<240000000xi32>) -> tensor<240000000xi32>
  %4 = tosa.add %3, %3 : (tensor<240000000xi32>, tensor<240000000xi32>) -> tensor<240000000xi32>
  %5 = tosa.add %4, %4 : (tensor<240000000xi32>, tensor<240000000xi32>) -> tensor<240000000xi32>
  %6 = tosa.add %5, %5 : (tensor<240000000xi32>, tensor<240000000xi32>) -> tensor<240000000xi32>
  %7 = tosa.reduce_max %6 {axis = 0 : i32} : (tensor<240000000xi32>) -> tensor<1xi32>
  return %7 : tensor<1xi32>
}

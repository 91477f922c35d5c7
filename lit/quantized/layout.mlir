// Pools and layout ops between a dequantize and a quantize step. tests/quantized.rs checks the values.
// RUN: tosa-opt --tosa-legalize="profile=pro_int" --fast-math %s | FileCheck %s --implicit-check-not=f32

// CHECK-LABEL: @one_window(
// CHECK: tosa.depthwise_conv2d {{.*}} stride = array<i64: 1, 1>
func.func @one_window(%x: tensor<1x4x4x3xi8>) -> tensor<1x1x1x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %7 = tosa.avg_pool2d %5, %6, %6 {acc_type = f32, kernel = array<i64: 4, 4>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 4, 4>} : (tensor<1x4x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x3xf32>
  %8 = "tosa.const"() <{values = dense<90.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.mul %7, %8, %4 : (tensor<1x1x1x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x1x3xf32>
  %10 = tosa.cast %9 : (tensor<1x1x1x3xf32>) -> tensor<1x1x1x3xi8>
  return %10 : tensor<1x1x1x3xi8>
}

// CHECK-LABEL: @average_in_one_scale(
// CHECK: %[[POOL:.*]] = tosa.avg_pool2d %arg0
// CHECK: return %[[POOL]]
func.func @average_in_one_scale(%x: tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %7 = tosa.avg_pool2d %5, %6, %6 {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x3xf32>
  %8 = "tosa.const"() <{values = dense<20.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.mul %7, %8, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %10 = tosa.add %9, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %11 = tosa.cast %10 : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xi8>
  return %11 : tensor<1x4x4x3xi8>
}

// An avg_pool2d would be off by 2.
// CHECK-LABEL: @average_in_finer_scale(
// CHECK: tosa.depthwise_conv2d
// CHECK: tosa.rescale
func.func @average_in_finer_scale(%x: tensor<1x8x8x3xi8>) -> tensor<1x2x2x3xi8> {
  %0 = tosa.cast %x : (tensor<1x8x8x3xi8>) -> tensor<1x8x8x3xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x8x8x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x8x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x8x8x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x8x8x3xf32>
  %6 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %7 = tosa.avg_pool2d %5, %6, %6 {acc_type = f32, kernel = array<i64: 4, 4>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 4, 4>} : (tensor<1x8x8x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x3xf32>
  %8 = "tosa.const"() <{values = dense<90.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.mul %7, %8, %4 : (tensor<1x2x2x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x2x3xf32>
  %10 = tosa.cast %9 : (tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xi8>
  return %10 : tensor<1x2x2x3xi8>
}

// The padding does not count.
// CHECK-LABEL: @padded_average(
// CHECK: tosa.depthwise_conv2d
// CHECK: tosa.mul
func.func @padded_average(%x: tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %7 = tosa.avg_pool2d %5, %6, %6 {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x3xf32>
  %8 = "tosa.const"() <{values = dense<45.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.mul %7, %8, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %10 = tosa.cast %9 : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xi8>
  return %10 : tensor<1x4x4x3xi8>
}

// CHECK-LABEL: @global_mean(
// CHECK: tosa.transpose
// CHECK: tosa.depthwise_conv2d
// CHECK: tosa.rescale
// CHECK: tosa.reshape
func.func @global_mean(%x: tensor<1x3x4x5xi8>) -> tensor<1x3x1x1xi8> {
  %0 = tosa.cast %x : (tensor<1x3x4x5xi8>) -> tensor<1x3x4x5xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x3x4x5xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x4x5xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x3x4x5xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x5xf32>
  %6 = tosa.reduce_sum %5 {axis = 3 : i32} : (tensor<1x3x4x5xf32>) -> tensor<1x3x4x1xf32>
  %7 = tosa.reduce_sum %6 {axis = 2 : i32} : (tensor<1x3x4x1xf32>) -> tensor<1x3x1x1xf32>
  %8 = tosa.mul %7, %3, %4 : (tensor<1x3x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x1x1xf32>
  %9 = "tosa.const"() <{values = dense<70.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %10 = tosa.mul %8, %9, %4 : (tensor<1x3x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x1x1xf32>
  %11 = tosa.cast %10 : (tensor<1x3x1x1xf32>) -> tensor<1x3x1x1xi8>
  return %11 : tensor<1x3x1x1xi8>
}

// CHECK-LABEL: @largest(
// CHECK: tosa.max_pool2d %arg0
// CHECK: tosa.rescale
func.func @largest(%x: tensor<1x4x4x3xi8>) -> tensor<1x2x2x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = tosa.max_pool2d %5 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  %7 = "tosa.const"() <{values = dense<31.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %8 = tosa.mul %6, %7, %4 : (tensor<1x2x2x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x2x3xf32>
  %9 = "tosa.const"() <{values = dense<-100.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %10 = tosa.add %8, %9 : (tensor<1x2x2x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x2x2x3xf32>
  %11 = tosa.cast %10 : (tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xi8>
  return %11 : tensor<1x2x2x3xi8>
}

// CHECK-LABEL: @concat(
// CHECK: %[[SECOND:.*]] = tosa.rescale %arg1
// CHECK: tosa.concat %arg0, %[[SECOND]]
func.func @concat(%x: tensor<1x4x4x3xi8>, %y: tensor<1x4x4x3xi8>) -> tensor<1x4x4x6xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = tosa.cast %y : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %7 = "tosa.const"() <{values = dense<-7.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %8 = tosa.sub %6, %7 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %9 = "tosa.const"() <{values = dense<0.02> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %10 = tosa.mul %8, %9, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %11 = tosa.concat %5, %10 {axis = 3 : i32} : (tensor<1x4x4x3xf32>, tensor<1x4x4x3xf32>) -> tensor<1x4x4x6xf32>
  %12 = "tosa.const"() <{values = dense<20.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %13 = tosa.mul %11, %12, %4 : (tensor<1x4x4x6xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x6xf32>
  %14 = tosa.add %13, %1 : (tensor<1x4x4x6xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x6xf32>
  %15 = tosa.cast %14 : (tensor<1x4x4x6xf32>) -> tensor<1x4x4x6xi8>
  return %15 : tensor<1x4x4x6xi8>
}

// 1.5 is 30 steps above the zero point.
// CHECK-LABEL: @pad(
// CHECK: dense<32> : tensor<1xi8>
// CHECK: tosa.pad
func.func @pad(%x: tensor<2x3xi8>) -> tensor<3x4xi8> {
  %0 = tosa.cast %x : (tensor<2x3xi8>) -> tensor<2x3xf32>
  %1 = "tosa.const"() <{values = dense<0.03> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2x3xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %4 = tosa.const_shape {values = dense<[1, 0, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %5 = "tosa.const"() <{values = dense<1.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %6 = tosa.pad %3, %4, %5 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x4xf32>
  %7 = "tosa.const"() <{values = dense<20.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %8 = tosa.mul %6, %7, %2 : (tensor<3x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<3x4xf32>
  %9 = "tosa.const"() <{values = dense<2.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %10 = tosa.add %8, %9 : (tensor<3x4xf32>, tensor<1x1xf32>) -> tensor<3x4xf32>
  %11 = tosa.cast %10 : (tensor<3x4xf32>) -> tensor<3x4xi8>
  return %11 : tensor<3x4xi8>
}

// CHECK-LABEL: @embedding(
// CHECK: tosa.gather
func.func @embedding(%x: tensor<1x3xi8>) -> tensor<1x3x2xi8> {
  %0 = "tosa.const"() <{values = dense<"0x08790C4FB5DAFC9E"> : tensor<1x4x2xi8>}> : () -> tensor<1x4x2xi8>
  %1 = tosa.cast %0 : (tensor<1x4x2xi8>) -> tensor<1x4x2xf32>
  %2 = "tosa.const"() <{values = dense<0.03> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.mul %1, %2, %3 : (tensor<1x4x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x2xf32>
  %5 = tosa.cast %x : (tensor<1x3xi8>) -> tensor<1x3xi32>
  %6 = "tosa.const"() <{values = dense<3> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %7 = tosa.bitwise_and %5, %6 : (tensor<1x3xi32>, tensor<1x1xi32>) -> tensor<1x3xi32>
  %8 = tosa.gather %4, %7 : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  %9 = "tosa.const"() <{values = dense<20.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %10 = tosa.mul %8, %9, %3 : (tensor<1x3x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x2xf32>
  %11 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %12 = tosa.add %10, %11 : (tensor<1x3x2xf32>, tensor<1x1x1xf32>) -> tensor<1x3x2xf32>
  %13 = tosa.cast %12 : (tensor<1x3x2xf32>) -> tensor<1x3x2xi8>
  return %13 : tensor<1x3x2xi8>
}

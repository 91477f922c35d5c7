// Arithmetic between a dequantize and a quantize step. tests/quantized.rs checks the values.
// RUN: tosa-opt --tosa-legalize="profile=pro_int" --fast-math %s | FileCheck %s --implicit-check-not=f32

// CHECK-LABEL: @add(
// CHECK: tosa.rescale %arg0
// CHECK: tosa.rescale %arg1
// CHECK: tosa.add {{.*}} -> tensor<1x4x4x3xi32>
// CHECK: tosa.rescale
func.func @add(%x: tensor<1x4x4x3xi8>, %y: tensor<1x1x4x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<-3.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = tosa.cast %y : (tensor<1x1x4x3xi8>) -> tensor<1x1x4x3xf32>
  %7 = "tosa.const"() <{values = dense<11.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %8 = tosa.sub %6, %7 : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x4x3xf32>
  %9 = "tosa.const"() <{values = dense<0.021> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %10 = tosa.mul %8, %9, %4 : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x4x3xf32>
  %11 = tosa.add %5, %10 : (tensor<1x4x4x3xf32>, tensor<1x1x4x3xf32>) -> tensor<1x4x4x3xf32>
  %12 = "tosa.const"() <{values = dense<13.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %13 = tosa.mul %11, %12, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %14 = "tosa.const"() <{values = dense<-9.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %15 = tosa.add %13, %14 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %16 = tosa.cast %15 : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xi8>
  return %16 : tensor<1x4x4x3xi8>
}

// CHECK-LABEL: @sub(
// CHECK: tosa.rescale %arg0
// CHECK: tosa.rescale %arg1
// CHECK: tosa.sub {{.*}} -> tensor<1x4x4x3xi32>
// CHECK: tosa.rescale
func.func @sub(%x: tensor<1x4x4x3xi8>, %y: tensor<1x1x4x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<-3.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = tosa.cast %y : (tensor<1x1x4x3xi8>) -> tensor<1x1x4x3xf32>
  %7 = "tosa.const"() <{values = dense<11.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %8 = tosa.sub %6, %7 : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x4x3xf32>
  %9 = "tosa.const"() <{values = dense<0.021> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %10 = tosa.mul %8, %9, %4 : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x4x3xf32>
  %11 = tosa.sub %5, %10 : (tensor<1x4x4x3xf32>, tensor<1x1x4x3xf32>) -> tensor<1x4x4x3xf32>
  %12 = "tosa.const"() <{values = dense<13.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %13 = tosa.mul %11, %12, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %14 = "tosa.const"() <{values = dense<-9.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %15 = tosa.add %13, %14 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %16 = tosa.cast %15 : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xi8>
  return %16 : tensor<1x4x4x3xi8>
}

// CHECK-LABEL: @mul(
// CHECK: tosa.rescale %arg0
// CHECK: tosa.rescale %arg1
// CHECK: tosa.mul {{.*}} -> tensor<1x4x4x3xi32>
// CHECK: tosa.rescale
func.func @mul(%x: tensor<1x4x4x3xi8>, %y: tensor<1x1x4x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<-3.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = tosa.cast %y : (tensor<1x1x4x3xi8>) -> tensor<1x1x4x3xf32>
  %7 = "tosa.const"() <{values = dense<11.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %8 = tosa.sub %6, %7 : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x4x3xf32>
  %9 = "tosa.const"() <{values = dense<0.021> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %10 = tosa.mul %8, %9, %4 : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x4x3xf32>
  %11 = tosa.mul %5, %10, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x4x3xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %12 = "tosa.const"() <{values = dense<13.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %13 = tosa.mul %11, %12, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %14 = "tosa.const"() <{values = dense<-9.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %15 = tosa.add %13, %14 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %16 = tosa.cast %15 : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xi8>
  return %16 : tensor<1x4x4x3xi8>
}

// CHECK-LABEL: @maximum(
// CHECK: tosa.rescale %arg0
// CHECK: tosa.rescale %arg1
// CHECK: tosa.maximum {{.*}} -> tensor<1x4x4x3xi32>
// CHECK: tosa.rescale
func.func @maximum(%x: tensor<1x4x4x3xi8>, %y: tensor<1x1x4x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<-3.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %6 = tosa.cast %y : (tensor<1x1x4x3xi8>) -> tensor<1x1x4x3xf32>
  %7 = "tosa.const"() <{values = dense<11.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %8 = tosa.sub %6, %7 : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x4x3xf32>
  %9 = "tosa.const"() <{values = dense<0.021> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %10 = tosa.mul %8, %9, %4 : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x4x3xf32>
  %11 = tosa.maximum %5, %10 : (tensor<1x4x4x3xf32>, tensor<1x1x4x3xf32>) -> tensor<1x4x4x3xf32>
  %12 = "tosa.const"() <{values = dense<13.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %13 = tosa.mul %11, %12, %4 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %14 = "tosa.const"() <{values = dense<-9.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %15 = tosa.add %13, %14 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %16 = tosa.cast %15 : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xi8>
  return %16 : tensor<1x4x4x3xi8>
}

// The zero point and the bounds come after the cast, and floor(x + 0.5) rounds.
// CHECK-LABEL: @rounded_in_i32(
// CHECK: tosa.add
// CHECK: tosa.clamp {{.*}} {max_val = 127 : i8, min_val = -127 : i8}
func.func @rounded_in_i32(%x: tensor<1x4x4x3xi8>, %y: tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %1 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %4 = tosa.cast %y : (tensor<1x4x4x3xi8>) -> tensor<1x4x4x3xf32>
  %5 = "tosa.const"() <{values = dense<1.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %6 = tosa.sub %4, %5 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %7 = tosa.mul %6, %1, %2 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %8 = tosa.add %3, %7 : (tensor<1x4x4x3xf32>, tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xf32>
  %9 = "tosa.const"() <{values = dense<17.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %10 = tosa.mul %8, %9, %2 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x3xf32>
  %11 = "tosa.const"() <{values = dense<0.5> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %12 = tosa.add %10, %11 : (tensor<1x4x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x3xf32>
  %13 = tosa.floor %12 : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xf32>
  %14 = tosa.cast %13 : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xi32>
  %15 = "tosa.const"() <{values = dense<4> : tensor<1x1x1x1xi32>}> : () -> tensor<1x1x1x1xi32>
  %16 = tosa.add %14, %15 : (tensor<1x4x4x3xi32>, tensor<1x1x1x1xi32>) -> tensor<1x4x4x3xi32>
  %17 = "tosa.const"() <{values = dense<-127> : tensor<1x1x1x1xi32>}> : () -> tensor<1x1x1x1xi32>
  %18 = tosa.maximum %16, %17 : (tensor<1x4x4x3xi32>, tensor<1x1x1x1xi32>) -> tensor<1x4x4x3xi32>
  %19 = "tosa.const"() <{values = dense<127> : tensor<1x1x1x1xi32>}> : () -> tensor<1x1x1x1xi32>
  %20 = tosa.minimum %18, %19 : (tensor<1x4x4x3xi32>, tensor<1x1x1x1xi32>) -> tensor<1x4x4x3xi32>
  %21 = tosa.cast %20 : (tensor<1x4x4x3xi32>) -> tensor<1x4x4x3xi8>
  return %21 : tensor<1x4x4x3xi8>
}

// Its channels are not on the last axis, and one factor is negative.
// CHECK-LABEL: @batch_norm(
// CHECK: tosa.mul
// CHECK: tosa.add
func.func @batch_norm(%x: tensor<1x3x4x4xi8>) -> tensor<1x3x4x4xi8> {
  %0 = tosa.cast %x : (tensor<1x3x4x4xi8>) -> tensor<1x3x4x4xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x4x4xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x4xf32>
  %6 = "tosa.const"() <{values = dense<[[[[0.5]], [[-1.25]], [[1.0]]]]> : tensor<1x3x1x1xf32>}> : () -> tensor<1x3x1x1xf32>
  %7 = tosa.mul %5, %6, %4 : (tensor<1x3x4x4xf32>, tensor<1x3x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x4xf32>
  %8 = "tosa.const"() <{values = dense<[[[[0.1]], [[0.2]], [[-0.3]]]]> : tensor<1x3x1x1xf32>}> : () -> tensor<1x3x1x1xf32>
  %9 = tosa.add %7, %8 : (tensor<1x3x4x4xf32>, tensor<1x3x1x1xf32>) -> tensor<1x3x4x4xf32>
  %10 = "tosa.const"() <{values = dense<15.31> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %11 = tosa.mul %9, %10, %4 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x4xf32>
  %12 = tosa.cast %11 : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xi8>
  return %12 : tensor<1x3x4x4xi8>
}

// CHECK-LABEL: @scale_for_each_channel(
// CHECK: tosa.mul
func.func @scale_for_each_channel(%x: tensor<1x3x4x4xi8>) -> tensor<1x3x4x4xi8> {
  %0 = tosa.cast %x : (tensor<1x3x4x4xi8>) -> tensor<1x3x4x4xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x4x4xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x4xf32>
  %6 = "tosa.const"() <{values = dense<[[[[15.3]], [[20.7]], [[7.1]]]]> : tensor<1x3x1x1xf32>}> : () -> tensor<1x3x1x1xf32>
  %7 = tosa.mul %5, %6, %4 : (tensor<1x3x4x4xf32>, tensor<1x3x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x4xf32>
  %8 = "tosa.const"() <{values = dense<3.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.add %7, %8 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x4x4xf32>
  %10 = tosa.cast %9 : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xi8>
  return %10 : tensor<1x3x4x4xi8>
}

// CHECK-LABEL: @constant_term(
// CHECK: tosa.add
func.func @constant_term(%x: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %0 = tosa.cast %x : (tensor<2x3xi8>) -> tensor<2x3xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<2x3xf32>, tensor<1x1xf32>) -> tensor<2x3xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<2x3xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %6 = "tosa.const"() <{values = dense<[[0.1, 0.2, -0.3], [1.0, 2.0, -1.5]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %7 = tosa.add %5, %6 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %8 = "tosa.const"() <{values = dense<15.31> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %9 = tosa.mul %7, %8, %4 : (tensor<2x3xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %10 = tosa.cast %9 : (tensor<2x3xf32>) -> tensor<2x3xi8>
  return %10 : tensor<2x3xi8>
}

// CHECK-LABEL: @requantized_sum(
// CHECK: tosa.rescale %arg0
func.func @requantized_sum(%x: tensor<4x3xi16>) -> tensor<4x3xi8> {
  %0 = tosa.cast %x : (tensor<4x3xi16>) -> tensor<4x3xf32>
  %1 = "tosa.const"() <{values = dense<0.001> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<4x3xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x3xf32>
  %4 = "tosa.const"() <{values = dense<3.7> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %5 = tosa.mul %3, %4, %2 : (tensor<4x3xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x3xf32>
  %6 = "tosa.const"() <{values = dense<5.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %7 = tosa.add %5, %6 : (tensor<4x3xf32>, tensor<1x1xf32>) -> tensor<4x3xf32>
  %8 = tosa.cast %7 : (tensor<4x3xf32>) -> tensor<4x3xi8>
  return %8 : tensor<4x3xi8>
}

// CHECK-LABEL: @mean_of_squares(
// CHECK: tosa.mul
// CHECK: tosa.reduce_sum
// CHECK: tosa.rescale
func.func @mean_of_squares(%x: tensor<4x8xi8>) -> tensor<4x1xi8> {
  %0 = tosa.cast %x : (tensor<4x8xi8>) -> tensor<4x8xf32>
  %1 = "tosa.const"() <{values = dense<2.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<4x8xf32>, tensor<1x1xf32>) -> tensor<4x8xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<4x8xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x8xf32>
  %6 = tosa.mul %5, %5, %4 : (tensor<4x8xf32>, tensor<4x8xf32>, tensor<1xi8>) -> tensor<4x8xf32>
  %7 = tosa.reduce_sum %6 {axis = 1 : i32} : (tensor<4x8xf32>) -> tensor<4x1xf32>
  %8 = "tosa.const"() <{values = dense<0.125> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %9 = tosa.mul %7, %8, %4 : (tensor<4x1xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x1xf32>
  %10 = "tosa.const"() <{values = dense<8.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %11 = tosa.mul %9, %10, %4 : (tensor<4x1xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x1xf32>
  %12 = "tosa.const"() <{values = dense<-128.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %13 = tosa.add %11, %12 : (tensor<4x1xf32>, tensor<1x1xf32>) -> tensor<4x1xf32>
  %14 = tosa.cast %13 : (tensor<4x1xf32>) -> tensor<4x1xi8>
  return %14 : tensor<4x1xi8>
}

// CHECK-LABEL: @softmax(
// CHECK: tosa.reduce_max
// CHECK: tosa.table
// CHECK: tosa.table
// CHECK: tosa.reduce_sum
func.func @softmax(%x: tensor<6x10xi8>) -> tensor<6x10xi8> {
  %0 = tosa.cast %x : (tensor<6x10xi8>) -> tensor<6x10xf32>
  %1 = "tosa.const"() <{values = dense<-5.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<6x10xf32>, tensor<1x1xf32>) -> tensor<6x10xf32>
  %3 = "tosa.const"() <{values = dense<0.04> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<6x10xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<6x10xf32>
  %6 = tosa.reduce_max %5 {axis = 1 : i32} : (tensor<6x10xf32>) -> tensor<6x1xf32>
  %7 = tosa.sub %5, %6 : (tensor<6x10xf32>, tensor<6x1xf32>) -> tensor<6x10xf32>
  %8 = tosa.exp %7 : (tensor<6x10xf32>) -> tensor<6x10xf32>
  %9 = tosa.reduce_sum %8 {axis = 1 : i32} : (tensor<6x10xf32>) -> tensor<6x1xf32>
  %10 = tosa.reciprocal %9 : (tensor<6x1xf32>) -> tensor<6x1xf32>
  %11 = tosa.mul %8, %10, %4 : (tensor<6x10xf32>, tensor<6x1xf32>, tensor<1xi8>) -> tensor<6x10xf32>
  %12 = "tosa.const"() <{values = dense<256.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %13 = tosa.mul %11, %12, %4 : (tensor<6x10xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<6x10xf32>
  %14 = "tosa.const"() <{values = dense<-128.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %15 = tosa.add %13, %14 : (tensor<6x10xf32>, tensor<1x1xf32>) -> tensor<6x10xf32>
  %16 = tosa.cast %15 : (tensor<6x10xf32>) -> tensor<6x10xi8>
  return %16 : tensor<6x10xi8>
}

// CHECK-LABEL: @long_softmax(
// CHECK: tosa.reduce_max
// CHECK: tosa.table
// CHECK: tosa.table
// CHECK: tosa.table
// CHECK: tosa.reduce_sum
func.func @long_softmax(%x: tensor<6x1000xi8>) -> tensor<6x1000xi8> {
  %0 = tosa.cast %x : (tensor<6x1000xi8>) -> tensor<6x1000xf32>
  %1 = "tosa.const"() <{values = dense<-5.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<6x1000xf32>, tensor<1x1xf32>) -> tensor<6x1000xf32>
  %3 = "tosa.const"() <{values = dense<0.3> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<6x1000xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<6x1000xf32>
  %6 = tosa.reduce_max %5 {axis = 1 : i32} : (tensor<6x1000xf32>) -> tensor<6x1xf32>
  %7 = tosa.sub %5, %6 : (tensor<6x1000xf32>, tensor<6x1xf32>) -> tensor<6x1000xf32>
  %8 = tosa.exp %7 : (tensor<6x1000xf32>) -> tensor<6x1000xf32>
  %9 = tosa.reduce_sum %8 {axis = 1 : i32} : (tensor<6x1000xf32>) -> tensor<6x1xf32>
  %10 = tosa.reciprocal %9 : (tensor<6x1xf32>) -> tensor<6x1xf32>
  %11 = tosa.mul %8, %10, %4 : (tensor<6x1000xf32>, tensor<6x1xf32>, tensor<1xi8>) -> tensor<6x1000xf32>
  %12 = "tosa.const"() <{values = dense<256.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %13 = tosa.mul %11, %12, %4 : (tensor<6x1000xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<6x1000xf32>
  %14 = "tosa.const"() <{values = dense<-128.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %15 = tosa.add %13, %14 : (tensor<6x1000xf32>, tensor<1x1xf32>) -> tensor<6x1000xf32>
  %16 = tosa.cast %15 : (tensor<6x1000xf32>) -> tensor<6x1000xi8>
  return %16 : tensor<6x1000xi8>
}

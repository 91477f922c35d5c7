// A scale or an offset stays where moving it would cost digits or range.
// RUN: tosa-opt --input-version=22 --tosa-optimize --fast-math %s | FileCheck %s

// For x = 1, the epsilon is all that is left.
// CHECK-LABEL: @epsilon(
// CHECK: tosa.sub
// CHECK: tosa.add
func.func @epsilon(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.sub %0, %x : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = "tosa.const"() <{values = dense<1.0e-8> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = tosa.add %1, %2 : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// Each offset is near enough to the next, but the last is not to the first.
// CHECK-LABEL: @offsets_in_series(
// CHECK: -9.900000e+05
// CHECK: tosa.add
// CHECK: tosa.add
func.func @offsets_in_series(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<-1.0e6> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.add %x, %0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  %2 = "tosa.const"() <{values = dense<1.0e4> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = tosa.add %1, %2 : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  %4 = "tosa.const"() <{values = dense<50.3> : tensor<1xf32>}> : () -> tensor<1xf32>
  %5 = tosa.add %3, %4 : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %5 : tensor<2xf32>
}

// A large offset cancels before anything is multiplied.
// CHECK-LABEL: @cancellation(
// CHECK: tosa.sub
// CHECK: tosa.matmul
func.func @cancellation(%x: tensor<1x1x2xf32>) -> tensor<1x1x1xf32> {
  %0 = "tosa.const"() <{values = dense<1.0e6> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %1 = tosa.sub %x, %0 : (tensor<1x1x2xf32>, tensor<1x1x1xf32>) -> tensor<1x1x2xf32>
  %2 = "tosa.const"() <{values = dense<[[[0.5], [0.3]]]> : tensor<1x2x1xf32>}> : () -> tensor<1x2x1xf32>
  %3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = tosa.matmul %1, %2, %3, %3 : (tensor<1x1x2xf32>, tensor<1x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %5 = "tosa.const"() <{values = dense<1.0e6> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %6 = tosa.add %4, %5 : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %6 : tensor<1x1x1xf32>
}

// x * y may overflow where half of it does not.
// CHECK-LABEL: @half_in_f16(
// CHECK: tosa.mul
// CHECK: tosa.mul
func.func @half_in_f16(%x: tensor<1x1x2xf16>, %y: tensor<1x1x2xf16>) -> tensor<1x1x1xf16> {
  %0 = "tosa.const"() <{values = dense<0.5> : tensor<1x1x1xf16>}> : () -> tensor<1x1x1xf16>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %x, %0, %1 : (tensor<1x1x2xf16>, tensor<1x1x1xf16>, tensor<1xi8>) -> tensor<1x1x2xf16>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.mul %2, %y, %3 : (tensor<1x1x2xf16>, tensor<1x1x2xf16>, tensor<1xi8>) -> tensor<1x1x2xf16>
  %5 = "tosa.const"() <{values = dense<[[[0.5], [0.3]]]> : tensor<1x2x1xf16>}> : () -> tensor<1x2x1xf16>
  %6 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %7 = tosa.matmul %4, %5, %6, %6 : (tensor<1x1x2xf16>, tensor<1x2x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1xf16>
  return %7 : tensor<1x1x1xf16>
}

// The product may be large and y small.
// CHECK-LABEL: @growth_in_f16(
// CHECK: tosa.mul
// CHECK: tosa.mul
func.func @growth_in_f16(%x: tensor<1x1x2xf16>, %y: tensor<1x1x1xf16>) -> tensor<1x1x1xf16> {
  %0 = "tosa.const"() <{values = dense<[[[0.5], [0.3]]]> : tensor<1x2x1xf16>}> : () -> tensor<1x2x1xf16>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %2 = tosa.matmul %x, %0, %1, %1 : (tensor<1x1x2xf16>, tensor<1x2x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1xf16>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.mul %2, %y, %3 : (tensor<1x1x1xf16>, tensor<1x1x1xf16>, tensor<1xi8>) -> tensor<1x1x1xf16>
  %5 = "tosa.const"() <{values = dense<8.0> : tensor<1x1x1xf16>}> : () -> tensor<1x1x1xf16>
  %6 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %7 = tosa.mul %4, %5, %6 : (tensor<1x1x1xf16>, tensor<1x1x1xf16>, tensor<1xi8>) -> tensor<1x1x1xf16>
  return %7 : tensor<1x1x1xf16>
}

// The scaled value is an f32, and need not fit an f16.
// CHECK-LABEL: @scale_in_wider_type(
// CHECK: tosa.cast
// CHECK: tosa.mul
func.func @scale_in_wider_type(%x: tensor<1x1x2xf16>) -> tensor<1x1x1xf32> {
  %0 = "tosa.const"() <{values = dense<[[[0.5], [0.3]]]> : tensor<1x2x1xf16>}> : () -> tensor<1x2x1xf16>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %2 = tosa.matmul %x, %0, %1, %1 : (tensor<1x1x2xf16>, tensor<1x2x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1xf16>
  %3 = tosa.cast %2 : (tensor<1x1x1xf16>) -> tensor<1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<3.3> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %5 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %6 = tosa.mul %3, %4, %5 : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x1xf32>
  return %6 : tensor<1x1x1xf32>
}

// The scale is what makes x fit an f16.
// CHECK-LABEL: @scale_before_narrowing(
// CHECK: tosa.mul
// CHECK: tosa.cast
func.func @scale_before_narrowing(%x: tensor<1x1x2xf32>) -> tensor<1x1x1xf16> {
  %0 = "tosa.const"() <{values = dense<0.25> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %x, %0, %1 : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  %3 = tosa.cast %2 : (tensor<1x1x2xf32>) -> tensor<1x1x2xf16>
  %4 = "tosa.const"() <{values = dense<[[[0.5], [0.3]]]> : tensor<1x2x1xf16>}> : () -> tensor<1x2x1xf16>
  %5 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %6 = tosa.matmul %3, %4, %5, %5 : (tensor<1x1x2xf16>, tensor<1x2x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1xf16>
  return %6 : tensor<1x1x1xf16>
}

// The first term may overflow, although the second cancels it.
// CHECK-LABEL: @sum_in_f16(
// CHECK: tosa.conv2d
// CHECK: tosa.mul
func.func @sum_in_f16(%x: tensor<1x1x1x2xf16>) -> tensor<1x1x1x1xf16> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %1 = "tosa.const"() <{values = dense<[[[[0.5, -0.25]]]]> : tensor<1x1x1x2xf16>}> : () -> tensor<1x1x1x2xf16>
  %2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %3 = tosa.conv2d %x, %1, %2, %0, %0 {acc_type = f16, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x2xf16>, tensor<1x1x1x2xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  %4 = "tosa.const"() <{values = dense<8.0> : tensor<1x1x1x1xf16>}> : () -> tensor<1x1x1x1xf16>
  %5 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %6 = tosa.mul %3, %4, %5 : (tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>, tensor<1xi8>) -> tensor<1x1x1x1xf16>
  return %6 : tensor<1x1x1x1xf16>
}

// A sum of 9000 gives 8000. Scaled first, it would overflow before it got its bias.
// CHECK-LABEL: @large_bias_in_f16(
// CHECK: tosa.conv2d
// CHECK: tosa.mul
func.func @large_bias_in_f16(%x: tensor<1x1x1x2xf16>) -> tensor<1x1x1x1xf16> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %1 = "tosa.const"() <{values = dense<[[[[0.5, -0.25]]]]> : tensor<1x1x1x2xf16>}> : () -> tensor<1x1x1x2xf16>
  %2 = "tosa.const"() <{values = dense<-8000.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %3 = tosa.conv2d %x, %1, %2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x2xf16>, tensor<1x1x1x2xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  %4 = "tosa.const"() <{values = dense<8.0> : tensor<1x1x1x1xf16>}> : () -> tensor<1x1x1x1xf16>
  %5 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %6 = tosa.mul %3, %4, %5 : (tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>, tensor<1xi8>) -> tensor<1x1x1x1xf16>
  return %6 : tensor<1x1x1x1xf16>
}

// The masked elements of a constant do not speak for the others.
// CHECK-LABEL: @bias_beside_a_mask(
// CHECK: tosa.sub
// CHECK: tosa.add
func.func @bias_beside_a_mask(%m: tensor<1x6xf32>) -> (tensor<1x6xf32>) {
  %0 = "tosa.const"() <{values = dense<1.0e9> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %m, %0, %1 : (tensor<1x6xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<1x6xf32>
  %3 = "tosa.const"() <{values = dense<1.0e9> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = tosa.sub %2, %3 : (tensor<1x6xf32>, tensor<1x1xf32>) -> tensor<1x6xf32>
  %5 = "tosa.const"() <{values = dense<[[0.5,-1.5,-1.0e9,-1.0e9,-1.0e9,-1.0e9]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %6 = tosa.add %4, %5 : (tensor<1x6xf32>, tensor<1x6xf32>) -> tensor<1x6xf32>
  return %6 : tensor<1x6xf32>
}

// Nor do the ordinary ones for an epsilon.
// CHECK-LABEL: @one_epsilon_among_ones(
// CHECK: tosa.sub
// CHECK: tosa.add
func.func @one_epsilon_among_ones(%x: tensor<1x3xf32>) -> (tensor<1x3xf32>) {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %1 = tosa.sub %x, %0 : (tensor<1x3xf32>, tensor<1x1xf32>) -> tensor<1x3xf32>
  %2 = "tosa.const"() <{values = dense<[[1.0e-8,1.0,1.0]]> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %3 = tosa.add %1, %2 : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  %4 = tosa.log %3 : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %4 : tensor<1x3xf32>
}

// A scale does not move back past a large offset either.
// CHECK-LABEL: @scale_after_cancellation(
// CHECK: tosa.mul
// CHECK: tosa.sub
// CHECK: tosa.mul
func.func @scale_after_cancellation(%x: tensor<1x4xf32>) -> (tensor<1x4xf32>) {
  %0 = "tosa.const"() <{values = dense<2.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %x, %0, %1 : (tensor<1x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<1x4xf32>
  %3 = "tosa.const"() <{values = dense<2026.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = tosa.sub %2, %3 : (tensor<1x4xf32>, tensor<1x1xf32>) -> tensor<1x4xf32>
  %5 = "tosa.const"() <{values = dense<0.3> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %6 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %7 = tosa.mul %4, %5, %6 : (tensor<1x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<1x4xf32>
  return %7 : tensor<1x4xf32>
}

// Rounded into these weights, the scale would give -0.78 for -1.17.
// CHECK-LABEL: @f32_scale_after_bf16_convolution(
// CHECK: tosa.conv2d
// CHECK: tosa.mul
func.func @f32_scale_after_bf16_convolution(%x: tensor<1x1x1x2xbf16>) -> (tensor<1x1x1x1xbf16>) {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %1 = "tosa.const"() <{values = dense<[[[[1.0,-1.0078125]]]]> : tensor<1x1x1x2xbf16>}> : () -> tensor<1x1x1x2xbf16>
  %2 = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %3 = tosa.conv2d %x, %1, %2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0,0,0,0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x2xbf16>, tensor<1x1x1x2xbf16>, tensor<1xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x1x1x1xbf16>
  %4 = tosa.cast %3 : (tensor<1x1x1x1xbf16>) -> tensor<1x1x1x1xf32>
  %5 = "tosa.const"() <{values = dense<1.4995> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %6 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %7 = tosa.mul %4, %5, %6 : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x1x1xf32>
  %8 = tosa.cast %7 : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xbf16>
  return %8 : tensor<1x1x1x1xbf16>
}

// The product of the second factors is subnormal.
// CHECK-LABEL: @one_subnormal_factor(
// CHECK: tosa.mul
// CHECK: tosa.mul
func.func @one_subnormal_factor(%x: tensor<1x2xf16>) -> (tensor<1x2xf16>) {
  %0 = "tosa.const"() <{values = dense<[[1.0,0.001]]> : tensor<1x2xf16>}> : () -> tensor<1x2xf16>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %x, %0, %1 : (tensor<1x2xf16>, tensor<1x2xf16>, tensor<1xi8>) -> tensor<1x2xf16>
  %3 = "tosa.const"() <{values = dense<0.001> : tensor<1x1xf16>}> : () -> tensor<1x1xf16>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x2xf16>, tensor<1x1xf16>, tensor<1xi8>) -> tensor<1x2xf16>
  return %5 : tensor<1x2xf16>
}

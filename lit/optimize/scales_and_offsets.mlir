// Under --fast-math, constant scales and offsets move into weights and biases.
// RUN: tosa-opt --input-version=19 --tosa-optimize --fast-math --check-equivalence %s | FileCheck %s
// RUN: tosa-opt --input-version=19 --tosa-optimize %s | FileCheck %s --check-prefix=EXACT

// EXACT-LABEL: @norm_into_linear_layer
// EXACT-NEXT: tosa.const
// EXACT: tosa.mul
// CHECK-LABEL: @norm_into_linear_layer
// CHECK-DAG: %[[W:.*]] = "tosa.const"() {{.*}}[2.000000e+00, 4.000000e+00], [1.200000e+01, 1.600000e+01]
// CHECK-DAG: %[[B:.*]] = "tosa.const"() {{.*}}[8.000000e+00, 1.200000e+01]
// CHECK: %[[P:.*]] = tosa.matmul %arg0, %[[W]]
// CHECK-NEXT: tosa.add %[[P]], %[[B]]
// CHECK-NEXT: return
func.func @norm_into_linear_layer(%x: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %gamma = "tosa.const"() <{value = dense<[[[2.0, 4.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %beta = "tosa.const"() <{value = dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %w = "tosa.const"() <{value = dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %0 = tosa.mul %x, %gamma {shift = 0 : i8} : (tensor<1x3x2xf32>, tensor<1x1x2xf32>) -> tensor<1x3x2xf32>
  %1 = tosa.add %0, %beta : (tensor<1x3x2xf32>, tensor<1x1x2xf32>) -> tensor<1x3x2xf32>
  %2 = tosa.matmul %1, %w : (tensor<1x3x2xf32>, tensor<1x2x2xf32>) -> tensor<1x3x2xf32>
  %3 = tosa.add %2, %beta : (tensor<1x3x2xf32>, tensor<1x1x2xf32>) -> tensor<1x3x2xf32>
  return %3 : tensor<1x3x2xf32>
}

// CHECK-LABEL: @norm_before_a_product_without_bias
// CHECK-NOT: tosa.mul
// CHECK: %[[P:.*]] = tosa.matmul %arg0
// CHECK-NEXT: tosa.add %[[P]]
func.func @norm_before_a_product_without_bias(%x: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %gamma = "tosa.const"() <{value = dense<[[[2.0, 4.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %beta = "tosa.const"() <{value = dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %w = "tosa.const"() <{value = dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %0 = tosa.mul %x, %gamma {shift = 0 : i8} : (tensor<1x3x2xf32>, tensor<1x1x2xf32>) -> tensor<1x3x2xf32>
  %1 = tosa.add %0, %beta : (tensor<1x3x2xf32>, tensor<1x1x2xf32>) -> tensor<1x3x2xf32>
  %2 = tosa.matmul %1, %w : (tensor<1x3x2xf32>, tensor<1x2x2xf32>) -> tensor<1x3x2xf32>
  return %2 : tensor<1x3x2xf32>
}

// CHECK-LABEL: @weight_on_the_left
// CHECK-NOT: tosa.mul
// CHECK: return
func.func @weight_on_the_left(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %rows = "tosa.const"() <{value = dense<[[[2.0], [4.0]]]> : tensor<1x2x1xf32>}> : () -> tensor<1x2x1xf32>
  %w = "tosa.const"() <{value = dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %0 = tosa.mul %x, %rows {shift = 0 : i8} : (tensor<1x2x3xf32>, tensor<1x2x1xf32>) -> tensor<1x2x3xf32>
  %1 = tosa.matmul %w, %0 : (tensor<1x2x2xf32>, tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  %2 = tosa.mul %1, %rows {shift = 0 : i8} : (tensor<1x2x3xf32>, tensor<1x2x1xf32>) -> tensor<1x2x3xf32>
  return %2 : tensor<1x2x3xf32>
}

// CHECK-LABEL: @factors_that_keep_their_product_in_f16
// CHECK-COUNT-3: tosa.mul
func.func @factors_that_keep_their_product_in_f16(%x: tensor<2xf16>, %y: tensor<2xf16>) -> tensor<2xf16> {
  %quarter = "tosa.const"() <{value = dense<0.25> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.mul %x, %quarter {shift = 0 : i8} : (tensor<2xf16>, tensor<1xf16>) -> tensor<2xf16>
  %1 = tosa.mul %y, %quarter {shift = 0 : i8} : (tensor<2xf16>, tensor<1xf16>) -> tensor<2xf16>
  %2 = tosa.mul %0, %1 {shift = 0 : i8} : (tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
  %3 = tosa.mul %2, %quarter {shift = 0 : i8} : (tensor<2xf16>, tensor<1xf16>) -> tensor<2xf16>
  return %3 : tensor<2xf16>
}

// The scale of the scores goes into just those columns that the keys come from.
// CHECK-LABEL: @attention
// CHECK-NEXT: [1.000000e+00, 5.000000e-01], [3.000000e+00, 1.000000e+00]
// CHECK-NOT: tosa.mul
// CHECK: return
func.func @attention(%x: tensor<1x3x2xf32>) -> tensor<1x3x3xf32> {
  %w = "tosa.const"() <{value = dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %scale = "tosa.const"() <{value = dense<0.25> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %0 = tosa.matmul %x, %w : (tensor<1x3x2xf32>, tensor<1x2x2xf32>) -> tensor<1x3x2xf32>
  %q = tosa.slice %0 {start = array<i64: 0, 0, 0>, size = array<i64: 1, 3, 1>} : (tensor<1x3x2xf32>) -> tensor<1x3x1xf32>
  %k = tosa.slice %0 {start = array<i64: 0, 0, 1>, size = array<i64: 1, 3, 1>} : (tensor<1x3x2xf32>) -> tensor<1x3x1xf32>
  %1 = tosa.reshape %k {new_shape = array<i64: 1, 1, 3>} : (tensor<1x3x1xf32>) -> tensor<1x1x3xf32>
  %2 = tosa.matmul %q, %1 : (tensor<1x3x1xf32>, tensor<1x1x3xf32>) -> tensor<1x3x3xf32>
  %3 = tosa.mul %2, %scale {shift = 0 : i8} : (tensor<1x3x3xf32>, tensor<1x1x1xf32>) -> tensor<1x3x3xf32>
  return %3 : tensor<1x3x3xf32>
}

// The padding would have to hold the offset too.
// CHECK-LABEL: @offset_before_padding
// CHECK: tosa.add
// CHECK-NEXT: tosa.conv2d
func.func @offset_before_padding(%x: tensor<1x2x2x1xf32>) -> tensor<1x3x2x1xf32> {
  %c = "tosa.const"() <{value = dense<3.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %b = "tosa.const"() <{value = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.add %x, %c : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x2x2x1xf32>
  %1 = tosa.conv2d %0, %c, %b {dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x3x2x1xf32>
  return %1 : tensor<1x3x2x1xf32>
}

// Without its scale, the value might not fit f16.
// CHECK-LABEL: @scale_that_keeps_f16_in_range
// CHECK: tosa.mul
// CHECK-NEXT: tosa.cast
func.func @scale_that_keeps_f16_in_range(%x: tensor<1x1x1xf32>) -> tensor<1x1x1xf16> {
  %scale = "tosa.const"() <{value = dense<0.01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %w = "tosa.const"() <{value = dense<3.0> : tensor<1x1x1xf16>}> : () -> tensor<1x1x1xf16>
  %0 = tosa.mul %x, %scale {shift = 0 : i8} : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %1 = tosa.cast %0 : (tensor<1x1x1xf32>) -> tensor<1x1x1xf16>
  %2 = tosa.matmul %1, %w : (tensor<1x1x1xf16>, tensor<1x1x1xf16>) -> tensor<1x1x1xf16>
  return %2 : tensor<1x1x1xf16>
}

// CHECK-LABEL: @square_of_a_pool_of_one
// CHECK-NEXT: tosa.mul %arg0, %arg0
// CHECK-NEXT: return
func.func @square_of_a_pool_of_one(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %two = "tosa.const"() <{value = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %zero = "tosa.const"() <{value = dense<0.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %0 = tosa.avg_pool2d %x {acc_type = f32, kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %1 = tosa.pow %0, %two : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x2x2x1xf32>
  %2 = tosa.add %1, %zero : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x2x2x1xf32>
  return %2 : tensor<1x2x2x1xf32>
}

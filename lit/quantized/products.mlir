// Convolutions and matrix products between a dequantize and a quantize step. tests/quantized.rs checks the values.
// RUN: tosa-opt --tosa-legalize="profile=pro_int" --fast-math %s | FileCheck %s --implicit-check-not=f32

// As torch-mlir writes it, with a scale for each channel, a float bias and a ReLU6.
// CHECK-LABEL: @torch_convolution(
// CHECK: %[[SUM:.*]] = tosa.conv2d
// CHECK: %[[BYTES:.*]] = tosa.rescale %[[SUM]], {{.*}} per_channel = true
// CHECK: %[[CLAMPED:.*]] = tosa.clamp %[[BYTES]] {max_val = 110 : i8, min_val = -10 : i8}
// CHECK: tosa.transpose %[[CLAMPED]]
func.func @torch_convolution(%x: tensor<1x2x4x4xi8>) -> tensor<1x3x4x4xi8> {
  %0 = tosa.cast %x : (tensor<1x2x4x4xi8>) -> tensor<1x2x4x4xi32>
  %1 = "tosa.const"() <{values = dense<9> : tensor<1x1x1x1xi32>}> : () -> tensor<1x1x1x1xi32>
  %2 = tosa.sub %0, %1 : (tensor<1x2x4x4xi32>, tensor<1x1x1x1xi32>) -> tensor<1x2x4x4xi32>
  %3 = tosa.cast %2 : (tensor<1x2x4x4xi32>) -> tensor<1x2x4x4xf32>
  %4 = "tosa.const"() <{values = dense<0.03> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %5 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %6 = tosa.mul %3, %4, %5 : (tensor<1x2x4x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x4x4xf32>
  %7 = "tosa.const"() <{values = dense<"0x2392D9CEC411421F7FC37479A762CA36197D08E5D6646F9CC4C501B37345B9CE3B98F21BE752080607A78B03F1E262B038F96DBA0888"> : tensor<3x2x3x3xi8>}> : () -> tensor<3x2x3x3xi8>
  %8 = tosa.cast %7 : (tensor<3x2x3x3xi8>) -> tensor<3x2x3x3xf32>
  %9 = "tosa.const"() <{values = dense<[[[[0.002]]], [[[0.004]]], [[[0.003]]]]> : tensor<3x1x1x1xf32>}> : () -> tensor<3x1x1x1xf32>
  %10 = tosa.mul %8, %9, %5 : (tensor<3x2x3x3xf32>, tensor<3x1x1x1xf32>, tensor<1xi8>) -> tensor<3x2x3x3xf32>
  %11 = tosa.transpose %10 {perms = array<i32: 0, 2, 3, 1>} : (tensor<3x2x3x3xf32>) -> tensor<3x3x3x2xf32>
  %12 = tosa.transpose %6 {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x2x4x4xf32>) -> tensor<1x4x4x2xf32>
  %13 = "tosa.const"() <{values = dense<[0.5, -0.25, 1.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %14 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %15 = tosa.conv2d %12, %11, %13, %14, %14 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x3xf32>
  %16 = tosa.transpose %15 {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x4x4x3xf32>) -> tensor<1x3x4x4xf32>
  %17 = tosa.clamp %16 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %18 = "tosa.const"() <{values = dense<20.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %19 = tosa.mul %17, %18, %5 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x4xf32>
  %20 = tosa.floor %19 : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %21 = tosa.sub %19, %20 : (tensor<1x3x4x4xf32>, tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %22 = tosa.ceil %19 : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %23 = "tosa.const"() <{values = dense<0.5> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %24 = tosa.mul %20, %23, %5 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x4xf32>
  %25 = tosa.floor %24 : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %26 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %27 = tosa.mul %25, %26, %5 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x4x4xf32>
  %28 = tosa.equal %20, %27 : (tensor<1x3x4x4xf32>, tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xi1>
  %29 = tosa.greater %23, %21 : (tensor<1x1x1x1xf32>, tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xi1>
  %30 = tosa.equal %21, %23 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x4x4xi1>
  %31 = tosa.logical_and %30, %28 : (tensor<1x3x4x4xi1>, tensor<1x3x4x4xi1>) -> tensor<1x3x4x4xi1>
  %32 = tosa.logical_or %29, %31 : (tensor<1x3x4x4xi1>, tensor<1x3x4x4xi1>) -> tensor<1x3x4x4xi1>
  %33 = tosa.select %32, %20, %22 : (tensor<1x3x4x4xi1>, tensor<1x3x4x4xf32>, tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %34 = "tosa.const"() <{values = dense<-10.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %35 = tosa.add %33, %34 : (tensor<1x3x4x4xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x4x4xf32>
  %36 = tosa.clamp %35 {min_val = -128.0 : f32, max_val = 127.0 : f32} : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %37 = tosa.cast %36 : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xi8>
  return %37 : tensor<1x3x4x4xi8>
}

// The bias is dequantized from i32, and comes back as it was.
// CHECK-LABEL: @depthwise_after_pad(
// CHECK: dense<[100, -2000, 0, 4000]> : tensor<4xi32>
// CHECK: tosa.depthwise_conv2d
// CHECK: tosa.rescale
func.func @depthwise_after_pad(%x: tensor<1x4x4x2xi8>) -> tensor<1x4x4x4xi8> {
  %0 = tosa.cast %x : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xf32>
  %1 = "tosa.const"() <{values = dense<-7.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x4x4x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x2xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x4x4x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x2xf32>
  %6 = tosa.const_shape {values = dense<[0, 0, 1, 0, 1, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %7 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %8 = tosa.pad %5, %6, %7 : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x5x5x2xf32>
  %9 = "tosa.const"() <{values = dense<"0x39C471F17F8E3C593CAE39C376F44BEE"> : tensor<2x2x4xi8>}> : () -> tensor<2x2x4xi8>
  %10 = tosa.cast %9 : (tensor<2x2x4xi8>) -> tensor<2x2x4xf32>
  %11 = "tosa.const"() <{values = dense<[[[0.002, 0.004, 0.003, 0.001]]]> : tensor<1x1x4xf32>}> : () -> tensor<1x1x4xf32>
  %12 = tosa.mul %10, %11, %4 : (tensor<2x2x4xf32>, tensor<1x1x4xf32>, tensor<1xi8>) -> tensor<2x2x4xf32>
  %13 = tosa.const_shape {values = dense<[2, 2, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %14 = tosa.reshape %12, %13 : (tensor<2x2x4xf32>, !tosa.shape<4>) -> tensor<2x2x2x2xf32>
  %15 = "tosa.const"() <{values = dense<[100, -2000, 0, 4000]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %16 = tosa.cast %15 : (tensor<4xi32>) -> tensor<4xf32>
  %17 = "tosa.const"() <{values = dense<[1.0e-4, 2.0e-4, 1.5e-4, 5.0e-5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %18 = tosa.mul %16, %17, %4 : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  %19 = tosa.depthwise_conv2d %8, %14, %18, %7, %7 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x2xf32>, tensor<2x2x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  %20 = "tosa.const"() <{values = dense<30.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %21 = tosa.mul %19, %20, %4 : (tensor<1x4x4x4xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x4x4xf32>
  %22 = "tosa.const"() <{values = dense<5.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %23 = tosa.add %21, %22 : (tensor<1x4x4x4xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x4x4xf32>
  %24 = tosa.cast %23 : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xi8>
  return %24 : tensor<1x4x4x4xi8>
}

// CHECK-LABEL: @volume(
// CHECK: tosa.conv3d
// CHECK: tosa.rescale
func.func @volume(%x: tensor<1x2x3x3x2xi8>) -> tensor<1x1x2x2x2xi8> {
  %0 = tosa.cast %x : (tensor<1x2x3x3x2xi8>) -> tensor<1x2x3x3x2xf32>
  %1 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1x1xf32>}> : () -> tensor<1x1x1x1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<1x2x3x3x2xf32>, tensor<1x1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x3x3x2xf32>
  %4 = "tosa.const"() <{values = dense<"0x066BD7EB8FEDA51A30A2FFBADD4C1FBF56E6B9FAB781F0F86D82D5EAAC314E49"> : tensor<2x2x2x2x2xi8>}> : () -> tensor<2x2x2x2x2xi8>
  %5 = tosa.cast %4 : (tensor<2x2x2x2x2xi8>) -> tensor<2x2x2x2x2xf32>
  %6 = "tosa.const"() <{values = dense<0.002> : tensor<1x1x1x1x1xf32>}> : () -> tensor<1x1x1x1x1xf32>
  %7 = tosa.mul %5, %6, %2 : (tensor<2x2x2x2x2xf32>, tensor<1x1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x2x2x2xf32>
  %8 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %9 = tosa.conv3d %3, %7, %8, %8, %8 {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x2x3x3x2xf32>, tensor<2x2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x2x2xf32>
  %10 = "tosa.const"() <{values = dense<25.0> : tensor<1x1x1x1x1xf32>}> : () -> tensor<1x1x1x1x1xf32>
  %11 = tosa.mul %9, %10, %2 : (tensor<1x1x2x2x2xf32>, tensor<1x1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2x2x2xf32>
  %12 = tosa.cast %11 : (tensor<1x1x2x2x2xf32>) -> tensor<1x1x2x2x2xi8>
  return %12 : tensor<1x1x2x2x2xi8>
}

// CHECK-LABEL: @transposed(
// CHECK: tosa.transpose_conv2d
// CHECK: tosa.rescale
func.func @transposed(%x: tensor<1x3x3x2xi8>) -> tensor<1x6x6x2xi8> {
  %0 = tosa.cast %x : (tensor<1x3x3x2xi8>) -> tensor<1x3x3x2xf32>
  %1 = "tosa.const"() <{values = dense<3.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x3x2xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x2xf32>
  %6 = "tosa.const"() <{values = dense<"0x97FAE280D9F1826597DB097B3FBFCD68"> : tensor<2x2x2x2xi8>}> : () -> tensor<2x2x2x2xi8>
  %7 = tosa.cast %6 : (tensor<2x2x2x2xi8>) -> tensor<2x2x2x2xf32>
  %8 = "tosa.const"() <{values = dense<0.002> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.mul %7, %8, %4 : (tensor<2x2x2x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x2x2xf32>
  %10 = "tosa.const"() <{values = dense<[0.5, -0.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %11 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %12 = tosa.transpose_conv2d %5, %9, %10, %11, %11 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x2xf32>
  %13 = "tosa.const"() <{values = dense<55.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %14 = tosa.mul %12, %13, %4 : (tensor<1x6x6x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x6x6x2xf32>
  %15 = tosa.cast %14 : (tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xi8>
  return %15 : tensor<1x6x6x2xi8>
}

// In the second channel's scale the bias would not fit an i32, so it is added apart.
// CHECK-LABEL: @pruned_channel(
// CHECK: tosa.conv2d
// CHECK: tosa.add
func.func @pruned_channel(%x: tensor<1x3x3x2xi8>) -> tensor<1x3x3x2xi8> {
  %0 = tosa.cast %x : (tensor<1x3x3x2xi8>) -> tensor<1x3x3x2xf32>
  %1 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x2xf32>
  %4 = "tosa.const"() <{values = dense<"0x6BAB2D5E"> : tensor<2x1x1x2xi8>}> : () -> tensor<2x1x1x2xi8>
  %5 = tosa.cast %4 : (tensor<2x1x1x2xi8>) -> tensor<2x1x1x2xf32>
  %6 = "tosa.const"() <{values = dense<[[[[0.002]]], [[[1.0e-12]]]]> : tensor<2x1x1x1xf32>}> : () -> tensor<2x1x1x1xf32>
  %7 = tosa.mul %5, %6, %2 : (tensor<2x1x1x2xf32>, tensor<2x1x1x1xf32>, tensor<1xi8>) -> tensor<2x1x1x2xf32>
  %8 = "tosa.const"() <{values = dense<[0.5, 1.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %9 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %10 = tosa.conv2d %3, %7, %8, %9, %9 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  %11 = "tosa.const"() <{values = dense<40.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %12 = tosa.mul %10, %11, %2 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x2xf32>
  %13 = tosa.cast %12 : (tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xi8>
  return %13 : tensor<1x3x3x2xi8>
}

// CHECK-LABEL: @residual_without_quantize(
// CHECK: tosa.conv2d
// CHECK: tosa.add
// CHECK: tosa.clamp
func.func @residual_without_quantize(%x: tensor<1x3x3x2xi8>) -> tensor<1x3x3x2xi8> {
  %0 = tosa.cast %x : (tensor<1x3x3x2xi8>) -> tensor<1x3x3x2xf32>
  %1 = "tosa.const"() <{values = dense<4.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x3x2xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x2xf32>
  %6 = "tosa.const"() <{values = dense<"0x8DE2B4C7"> : tensor<2x1x1x2xi8>}> : () -> tensor<2x1x1x2xi8>
  %7 = tosa.cast %6 : (tensor<2x1x1x2xi8>) -> tensor<2x1x1x2xf32>
  %8 = "tosa.const"() <{values = dense<0.004> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.mul %7, %8, %4 : (tensor<2x1x1x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x1x1x2xf32>
  %10 = "tosa.const"() <{values = dense<[0.5, 1.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %11 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %12 = tosa.conv2d %5, %9, %10, %11, %11 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  %13 = tosa.add %12, %5 : (tensor<1x3x3x2xf32>, tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32>
  %14 = "tosa.const"() <{values = dense<0.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %15 = tosa.maximum %13, %14 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x3x2xf32>
  %16 = "tosa.const"() <{values = dense<12.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %17 = tosa.mul %15, %16, %4 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x2xf32>
  %18 = "tosa.const"() <{values = dense<-100.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %19 = tosa.add %17, %18 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x3x2xf32>
  %20 = tosa.cast %19 : (tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xi8>
  return %20 : tensor<1x3x3x2xi8>
}

// CHECK-LABEL: @unsigned(
// CHECK: input_unsigned = true
// CHECK: tosa.conv2d
// CHECK: output_unsigned = true
func.func @unsigned(%x: tensor<1x3x3x2xui8>) -> tensor<1x3x3x2xui8> {
  %0 = tosa.cast %x : (tensor<1x3x3x2xui8>) -> tensor<1x3x3x2xf32>
  %1 = "tosa.const"() <{values = dense<120.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x3x2xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x2xf32>
  %6 = "tosa.const"() <{values = dense<"0xADBD6017"> : tensor<2x1x1x2xui8>}> : () -> tensor<2x1x1x2xui8>
  %7 = tosa.cast %6 : (tensor<2x1x1x2xui8>) -> tensor<2x1x1x2xf32>
  %8 = "tosa.const"() <{values = dense<128.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.sub %7, %8 : (tensor<2x1x1x2xf32>, tensor<1x1x1x1xf32>) -> tensor<2x1x1x2xf32>
  %10 = "tosa.const"() <{values = dense<0.004> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %11 = tosa.mul %9, %10, %4 : (tensor<2x1x1x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x1x1x2xf32>
  %12 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %13 = tosa.conv2d %5, %11, %12, %12, %12 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xf32>, tensor<2x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  %14 = "tosa.const"() <{values = dense<30.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %15 = tosa.mul %13, %14, %4 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x2xf32>
  %16 = "tosa.const"() <{values = dense<131.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %17 = tosa.add %15, %16 : (tensor<1x3x3x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x3x2xf32>
  %18 = tosa.cast %17 : (tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xui8>
  return %18 : tensor<1x3x3x2xui8>
}

// The three scales come to 1/16, which is 2^30 / 2^34.
// CHECK-LABEL: @plain_matmul(
// CHECK: tosa.matmul {{.*}} -> tensor<1x2x3xi32>
// CHECK: dense<1073741824>
// CHECK: dense<34>
// CHECK: tosa.rescale
func.func @plain_matmul(%x: tensor<1x2x4xi8>) -> tensor<1x2x3xi8> {
  %0 = tosa.cast %x : (tensor<1x2x4xi8>) -> tensor<1x2x4xf32>
  %1 = "tosa.const"() <{values = dense<0.5> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<1x2x4xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x4xf32>
  %4 = "tosa.const"() <{values = dense<[[[-9, -7, -1], [-1, -3, 8], [-1, 5, -7], [-3, -5, -7]]]> : tensor<1x4x3xi8>}> : () -> tensor<1x4x3xi8>
  %5 = tosa.cast %4 : (tensor<1x4x3xi8>) -> tensor<1x4x3xf32>
  %6 = "tosa.const"() <{values = dense<0.25> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %7 = tosa.mul %5, %6, %2 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x3xf32>
  %8 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %9 = tosa.matmul %3, %7, %8, %8 : (tensor<1x2x4xf32>, tensor<1x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x3xf32>
  %10 = tosa.mul %9, %1, %2 : (tensor<1x2x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x2x3xf32>
  %11 = tosa.cast %10 : (tensor<1x2x3xf32>) -> tensor<1x2x3xi8>
  return %11 : tensor<1x2x3xi8>
}

// CHECK-LABEL: @linear_layer(
// CHECK: tosa.conv2d
// CHECK: per_channel = true
func.func @linear_layer(%x: tensor<1x5x4xi8>) -> tensor<5x3xi8> {
  %0 = "tosa.const"() <{values = dense<"0x71AA831CC82A86D8655F7EBC"> : tensor<3x4xi8>}> : () -> tensor<3x4xi8>
  %1 = tosa.cast %0 : (tensor<3x4xi8>) -> tensor<3x4xf32>
  %2 = "tosa.const"() <{values = dense<[[0.002], [0.004], [0.003]]> : tensor<3x1xf32>}> : () -> tensor<3x1xf32>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.mul %1, %2, %3 : (tensor<3x4xf32>, tensor<3x1xf32>, tensor<1xi8>) -> tensor<3x4xf32>
  %5 = tosa.transpose %4 {perms = array<i32: 1, 0>} : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %6 = tosa.const_shape {values = dense<[1, 4, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %7 = tosa.reshape %5, %6 : (tensor<4x3xf32>, !tosa.shape<3>) -> tensor<1x4x3xf32>
  %8 = tosa.cast %x : (tensor<1x5x4xi8>) -> tensor<1x5x4xf32>
  %9 = "tosa.const"() <{values = dense<-3.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %10 = tosa.sub %8, %9 : (tensor<1x5x4xf32>, tensor<1x1x1xf32>) -> tensor<1x5x4xf32>
  %11 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %12 = tosa.mul %10, %11, %3 : (tensor<1x5x4xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x5x4xf32>
  %13 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %14 = tosa.matmul %12, %7, %13, %13 : (tensor<1x5x4xf32>, tensor<1x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x3xf32>
  %15 = tosa.const_shape {values = dense<[5, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %16 = tosa.reshape %14, %15 : (tensor<1x5x3xf32>, !tosa.shape<2>) -> tensor<5x3xf32>
  %17 = "tosa.const"() <{values = dense<[[0.5, -0.25, 1.0]]> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %18 = tosa.add %16, %17 : (tensor<5x3xf32>, tensor<1x3xf32>) -> tensor<5x3xf32>
  %19 = "tosa.const"() <{values = dense<25.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %20 = tosa.mul %18, %19, %3 : (tensor<5x3xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<5x3xf32>
  %21 = "tosa.const"() <{values = dense<7.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %22 = tosa.add %20, %21 : (tensor<5x3xf32>, tensor<1x1xf32>) -> tensor<5x3xf32>
  %23 = tosa.cast %22 : (tensor<5x3xf32>) -> tensor<5x3xi8>
  return %23 : tensor<5x3xi8>
}

// CHECK-LABEL: @two_activations(
// CHECK: tosa.matmul
// CHECK: tosa.add
func.func @two_activations(%x: tensor<2x3x4xi8>, %y: tensor<2x4x3xi8>) -> tensor<2x3x3xi8> {
  %0 = tosa.cast %x : (tensor<2x3x4xi8>) -> tensor<2x3x4xf32>
  %1 = "tosa.const"() <{values = dense<-3.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<2x3x4xf32>, tensor<1x1x1xf32>) -> tensor<2x3x4xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<2x3x4xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x3x4xf32>
  %6 = tosa.cast %y : (tensor<2x4x3xi8>) -> tensor<2x4x3xf32>
  %7 = "tosa.const"() <{values = dense<11.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %8 = tosa.sub %6, %7 : (tensor<2x4x3xf32>, tensor<1x1x1xf32>) -> tensor<2x4x3xf32>
  %9 = "tosa.const"() <{values = dense<0.02> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %10 = tosa.mul %8, %9, %4 : (tensor<2x4x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x4x3xf32>
  %11 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %12 = tosa.matmul %5, %10, %11, %11 : (tensor<2x3x4xf32>, tensor<2x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x3xf32>
  %13 = "tosa.const"() <{values = dense<[[[0.5, -0.25, 1.0]]]> : tensor<1x1x3xf32>}> : () -> tensor<1x1x3xf32>
  %14 = tosa.add %12, %13 : (tensor<2x3x3xf32>, tensor<1x1x3xf32>) -> tensor<2x3x3xf32>
  %15 = "tosa.const"() <{values = dense<5.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %16 = tosa.mul %14, %15, %4 : (tensor<2x3x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x3x3xf32>
  %17 = tosa.cast %16 : (tensor<2x3x3xf32>) -> tensor<2x3x3xi8>
  return %17 : tensor<2x3x3xi8>
}

// Each channel of these floats is a scale times 8-bit integers.
// CHECK-LABEL: @folded_weights(
// CHECK: dense<{{.*}}[127, -50, 3]{{.*}}[0, 0, 0]{{.*}}[-128, 64, 32]
// CHECK: tosa.conv2d
func.func @folded_weights(%x: tensor<1x3x3x3xi8>) -> tensor<1x3x3x3xi8> {
  %0 = tosa.cast %x : (tensor<1x3x3x3xi8>) -> tensor<1x3x3x3xf32>
  %1 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<1x3x3x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x3xf32>
  %4 = "tosa.const"() <{values = dense<[[[[0.254, -0.1, 0.006]]], [[[0.0, 0.0, 0.0]]], [[[-0.4, 0.2, 0.1]]]]> : tensor<3x1x1x3xf32>}> : () -> tensor<3x1x1x3xf32>
  %5 = "tosa.const"() <{values = dense<[0.5, 1.5, 0.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %6 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %7 = tosa.conv2d %3, %4, %5, %6, %6 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x3xf32>, tensor<3x1x1x3xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x3xf32>
  %8 = "tosa.const"() <{values = dense<41.3> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %9 = tosa.mul %7, %8, %2 : (tensor<1x3x3x3xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x3x3x3xf32>
  %10 = tosa.cast %9 : (tensor<1x3x3x3xf32>) -> tensor<1x3x3x3xi8>
  return %10 : tensor<1x3x3x3xi8>
}

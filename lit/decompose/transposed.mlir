// A transposed convolution becomes a conv2d and keeps its values.
// RUN: tosa-opt --tosa-optional-decompositions --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @unstrided
// CHECK: %[[W:.*]] = tosa.reverse %arg1 {axis = 1 : i32}
// CHECK-NEXT: tosa.conv2d %arg0, %[[W]], {{.*}} pad = array<i64: 1, 3, 0, 2>
func.func @unstrided(%x: tensor<1x4x4x2xi8>, %w: tensor<3x3x1x2xi8>) -> tensor<1x6x6x3xi32> {
  %b = "tosa.const"() <{values = dense<[1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %zp = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.transpose_conv2d %x, %w, %b, %zp, %zp {acc_type = i32, out_pad = array<i64: -1, 1, 0, 2>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xi8>, tensor<3x3x1x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x6x3xi32>
  return %0 : tensor<1x6x6x3xi32>
}

// The top is cropped and the left is padded, under a dynamic batch.
// CHECK-LABEL: @strided
// CHECK: tosa.conv2d {{.*}} -> tensor<?x5x4x18xi32>
// CHECK: tosa.slice {{.*}} -> tensor<?x8x11x3xi32>
// CHECK-NEXT: tosa.pad {{.*}} -> tensor<?x8x13x3xi32>
// CHECK: tosa.add
func.func @strided(%x: tensor<?x4x4x2xi8>, %w: tensor<3x3x2x2xi8>) -> tensor<?x8x13x3xi32> {
  %b = "tosa.const"() <{values = dense<5> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zp = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.transpose_conv2d %x, %w, %b, %zp, %zp {acc_type = i32, out_pad = array<i64: -1, 0, 2, 0>, stride = array<i64: 2, 3>} : (tensor<?x4x4x2xi8>, tensor<3x3x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x8x13x3xi32>
  return %0 : tensor<?x8x13x3xi32>
}

// Floats that are a function of one i8 tensor become a table, and every bit stays.
// RUN: tosa-opt --tosa-legalize="profile=pro_int level=none extension=dynamic" --check-equivalence %s | FileCheck %s --implicit-check-not=f32

// The square in a layer norm: 128^2 / 128 saturates, 127^2 / 128 is 126, and 126^2 / 128 is 124.
// CHECK-LABEL: @square
// CHECK: dense<"0x7F7E7C7A
// CHECK-NEXT: tosa.table %arg0
// CHECK-NEXT: return
func.func @square(%x: tensor<1x32x1xi8>) -> tensor<1x32x1xi8> {
  %0 = tosa.cast %x : (tensor<1x32x1xi8>) -> tensor<1x32x1xf32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %0, %0, %1 : (tensor<1x32x1xf32>, tensor<1x32x1xf32>, tensor<1xi8>) -> tensor<1x32x1xf32>
  %3 = "tosa.const"() <{values = dense<0.0078125> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %4 = tosa.mul %2, %3, %1 : (tensor<1x32x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x32x1xf32>
  %5 = tosa.cast %4 : (tensor<1x32x1xf32>) -> tensor<1x32x1xi8>
  return %5 : tensor<1x32x1xi8>
}

// One path passes another i8 tensor, and both pass a transpose.
// CHECK-LABEL: @swish
// CHECK: %[[TABLE:.*]] = tosa.table %arg0
// CHECK-NEXT: tosa.transpose %[[TABLE]]
// CHECK-NEXT: return
func.func @swish(%x: tensor<4x6xi8>) -> tensor<6x4xi8> {
  %0 = tosa.cast %x : (tensor<4x6xi8>) -> tensor<4x6xf32>
  %1 = "tosa.const"() <{values = dense<3.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<4x6xf32>, tensor<1x1xf32>) -> tensor<4x6xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<4x6xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x6xf32>
  %6 = tosa.sigmoid %5 : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %7 = "tosa.const"() <{values = dense<256.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %8 = tosa.mul %6, %7, %4 : (tensor<4x6xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x6xf32>
  %9 = "tosa.const"() <{values = dense<-128.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %10 = tosa.add %8, %9 : (tensor<4x6xf32>, tensor<1x1xf32>) -> tensor<4x6xf32>
  %11 = tosa.cast %10 : (tensor<4x6xf32>) -> tensor<4x6xi8>
  %12 = tosa.cast %11 : (tensor<4x6xi8>) -> tensor<4x6xf32>
  %13 = tosa.sub %12, %9 : (tensor<4x6xf32>, tensor<1x1xf32>) -> tensor<4x6xf32>
  %14 = "tosa.const"() <{values = dense<0.00390625> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %15 = tosa.mul %13, %14, %4 : (tensor<4x6xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x6xf32>
  %16 = tosa.transpose %5 {perms = array<i32: 1, 0>} : (tensor<4x6xf32>) -> tensor<6x4xf32>
  %17 = tosa.transpose %15 {perms = array<i32: 1, 0>} : (tensor<4x6xf32>) -> tensor<6x4xf32>
  %18 = tosa.mul %16, %17, %4 : (tensor<6x4xf32>, tensor<6x4xf32>, tensor<1xi8>) -> tensor<6x4xf32>
  %19 = "tosa.const"() <{values = dense<20.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %20 = tosa.mul %18, %19, %4 : (tensor<6x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<6x4xf32>
  %21 = tosa.cast %20 : (tensor<6x4xf32>) -> tensor<6x4xi8>
  return %21 : tensor<6x4xi8>
}

// CHECK-LABEL: @identity_and_relu
// CHECK-NEXT: %[[RELU:.*]] = tosa.clamp %arg0 {max_val = 127 : i8, min_val = 3 : i8}
// CHECK-NEXT: return %arg0, %[[RELU]]
func.func @identity_and_relu(%x: tensor<?x6xi8>) -> (tensor<?x6xi8>, tensor<?x6xi8>) {
  %0 = tosa.cast %x : (tensor<?x6xi8>) -> tensor<?x6xf32>
  %1 = "tosa.const"() <{values = dense<3.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<?x6xf32>, tensor<1x1xf32>) -> tensor<?x6xf32>
  %3 = "tosa.const"() <{values = dense<0.05> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %2, %3, %4 : (tensor<?x6xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<?x6xf32>
  %6 = "tosa.const"() <{values = dense<20.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %7 = tosa.mul %5, %6, %4 : (tensor<?x6xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<?x6xf32>
  %8 = tosa.add %7, %1 : (tensor<?x6xf32>, tensor<1x1xf32>) -> tensor<?x6xf32>
  %9 = tosa.cast %8 : (tensor<?x6xf32>) -> tensor<?x6xi8>
  %10 = "tosa.const"() <{values = dense<0.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %11 = tosa.maximum %5, %10 : (tensor<?x6xf32>, tensor<1x1xf32>) -> tensor<?x6xf32>
  %12 = tosa.mul %11, %6, %4 : (tensor<?x6xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<?x6xf32>
  %13 = tosa.add %12, %1 : (tensor<?x6xf32>, tensor<1x1xf32>) -> tensor<?x6xf32>
  %14 = tosa.cast %13 : (tensor<?x6xf32>) -> tensor<?x6xi8>
  return %9, %14 : tensor<?x6xi8>, tensor<?x6xi8>
}

// CHECK-LABEL: @unfolded_constant
// CHECK: tosa.table %arg0
// CHECK-NEXT: return
func.func @unfolded_constant(%x: tensor<4x6xi8>) -> tensor<4x6xi8> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.cast %0 : (tensor<1xi8>) -> tensor<1xf32>
  %2 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.mul %1, %2, %3 : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
  %5 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %6 = tosa.reshape %4, %5 : (tensor<1xf32>, !tosa.shape<2>) -> tensor<1x1xf32>
  %7 = tosa.cast %x : (tensor<4x6xi8>) -> tensor<4x6xf32>
  %8 = tosa.mul %7, %6, %3 : (tensor<4x6xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x6xf32>
  %9 = tosa.cast %8 : (tensor<4x6xf32>) -> tensor<4x6xi8>
  return %9 : tensor<4x6xi8>
}

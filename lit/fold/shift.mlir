// mul shifts its full product right, rounding halves up.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @rounds(
// CHECK-NEXT: dense<[2, -1, 8]> : tensor<3xi32>
// CHECK-NEXT: return
func.func @rounds() -> tensor<3xi32> {
  %0 = "tosa.const"() <{values = dense<[3, -3, 5]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tosa.const"() <{values = dense<[1, 1, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  return %3 : tensor<3xi32>
}

// CHECK-LABEL: @wide_product(
// CHECK-NEXT: dense<[1024, -1024]> : tensor<2xi32>
// CHECK-NEXT: return
func.func @wide_product() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[1073741824, -1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<1024> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}

// CHECK-LABEL: @no_shift_wraps(
// CHECK-NEXT: dense<[0, 65536]> : tensor<2xi32>
// CHECK-NEXT: return
func.func @no_shift_wraps() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[65536, 65537]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<65536> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}

// CHECK-LABEL: @shifted_overflow_stays(
// CHECK: tosa.mul
func.func @shifted_overflow_stays() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[2147483647, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<8> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}

// CHECK-LABEL: @widens(
// CHECK-NEXT: dense<[16384, -16256]> : tensor<2xi32>
// CHECK-NEXT: return
func.func @widens() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[-128, 127]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = "tosa.const"() <{values = dense<-128> : tensor<2xi8>}> : () -> tensor<2xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}

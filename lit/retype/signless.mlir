// Integers lose their sign but keep their bits, and ops keep what they compute.
// RUN: tosa-opt --tosa-convert-integer-type-to-signless %s | FileCheck %s

// CHECK-LABEL: @same_bits(%arg0: tensor<2xi8>, %arg1: tensor<2xi16>) -> tensor<2xi8>
// CHECK-NEXT: dense<[1, -56]> : tensor<2xi8>
// CHECK-NEXT: tosa.bitwise_xor %arg0, %0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
func.func @same_bits(%x: tensor<2xui8>, %y: tensor<2xsi16>) -> tensor<2xui8> {
  %0 = "tosa.const"() <{values = dense<[1, 200]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = tosa.bitwise_xor %x, %0 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %1 : tensor<2xui8>
}

// CHECK-LABEL: @to_float
// CHECK-NEXT: tosa.cast %arg0 : (tensor<2xi8>) -> tensor<2xi16>
// CHECK-NEXT: dense<255> : tensor<1xi16>
// CHECK-NEXT: tosa.bitwise_and %0, %1
// CHECK-NEXT: tosa.cast %2 : (tensor<2xi16>) -> tensor<2xf32>
func.func @to_float(%x: tensor<2xui8>) {
  %0 = tosa.cast %x : (tensor<2xui8>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: @from_float
// CHECK-NEXT: tosa.cast %arg0 : (tensor<2xf32>) -> tensor<2xi16>
// CHECK-NEXT: tosa.clamp %0 {max_val = 255 : i16, min_val = 0 : i16}
// CHECK-NEXT: tosa.cast %1 : (tensor<2xi16>) -> tensor<2xi8>
func.func @from_float(%x: tensor<2xf32>) {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xui8>
  return
}

// CHECK-LABEL: @order
// CHECK: tosa.clamp %2 {max_val = 200 : i16, min_val = 1 : i16}
// CHECK-NEXT: tosa.cast %3 : (tensor<2xi16>) -> tensor<2xi8>
// CHECK: tosa.greater {{.*}} : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi1>
func.func @order(%x: tensor<2xui8>) {
  %0 = tosa.clamp %x {min_val = 1 : ui8, max_val = 200 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  %1 = tosa.greater %x, %0 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return
}

// A quantized model keeps its patterns whole, and its integers keep their layout.
// RUN: tosa-opt --input-version=19 --tosa-optimize --check-equivalence %s | FileCheck %s

// Equal ops merge, although each has its own widening rescale.
// CHECK-LABEL: @equal_patterns
// CHECK-NEXT: %[[WIDE:.*]] = tosa.rescale %arg0
// CHECK-NEXT: %[[ABS:.*]] = tosa.abs %[[WIDE]]
// CHECK-NEXT: %[[R:.*]] = tosa.rescale %[[ABS]]
// CHECK-NEXT: return %[[R]], %[[R]]
func.func @equal_patterns(%x: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = tosa.rescale %x {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 30>, scale32 = true, double_round = false, per_channel = false} : (tensor<4xi8>) -> tensor<4xi32>
  %1 = tosa.rescale %x {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 30>, scale32 = true, double_round = false, per_channel = false} : (tensor<4xi8>) -> tensor<4xi32>
  %2 = tosa.abs %0 : (tensor<4xi32>) -> tensor<4xi32>
  %3 = tosa.abs %1 : (tensor<4xi32>) -> tensor<4xi32>
  %4 = tosa.rescale %2 {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 31>, scale32 = true, double_round = false, per_channel = false} : (tensor<4xi32>) -> tensor<4xi8>
  %5 = tosa.rescale %3 {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 31>, scale32 = true, double_round = false, per_channel = false} : (tensor<4xi32>) -> tensor<4xi8>
  return %4, %5 : tensor<4xi8>, tensor<4xi8>
}

// Merged, the wide result would have two rescales.
// CHECK-LABEL: @other_results
// CHECK-COUNT-2: tosa.abs
func.func @other_results(%x: tensor<4xi32>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = tosa.abs %x : (tensor<4xi32>) -> tensor<4xi32>
  %1 = tosa.abs %x : (tensor<4xi32>) -> tensor<4xi32>
  %2 = tosa.rescale %0 {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 31>, scale32 = true, double_round = false, per_channel = false} : (tensor<4xi32>) -> tensor<4xi8>
  %3 = tosa.rescale %1 {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 32>, scale32 = true, double_round = false, per_channel = false} : (tensor<4xi32>) -> tensor<4xi8>
  return %2, %3 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: @shape_stays
// CHECK-NEXT: tosa.reshape
// CHECK-NEXT: tosa.bitwise_not
// CHECK-NEXT: tosa.reshape
func.func @shape_stays(%x: tensor<6xi8>) -> tensor<6xi8> {
  %0 = tosa.reshape %x {new_shape = array<i64: 2, 3>} : (tensor<6xi8>) -> tensor<2x3xi8>
  %1 = tosa.bitwise_not %0 : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %2 = tosa.reshape %1 {new_shape = array<i64: 6>} : (tensor<2x3xi8>) -> tensor<6xi8>
  return %2 : tensor<6xi8>
}

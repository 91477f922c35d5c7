// Parameters move from attributes to operands and back the other way. Constants that only served
// as parameters go, new ones are shared, and extra attributes and locations stay.
// RUN: tosa-opt --output-version=22 --check-equivalence --mlir-print-debuginfo %s | FileCheck %s

// CHECK-LABEL: @moves
// CHECK-NEXT: tosa.transpose %arg0 {mine = 1 : i64, perms = array<i32: 1, 0>} {{.*}} loc(#[[AT:loc[0-9]*]])
// CHECK-NEXT: %[[SHIFT:.*]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK-NEXT: tosa.mul %0, %0, %[[SHIFT]] :
// CHECK-NEXT: tosa.mul %2, %0, %[[SHIFT]] :
// CHECK-NEXT: tosa.const_shape {values = dense<6> : tensor<1xindex>}
// CHECK-NEXT: tosa.reshape
// CHECK: #[[AT]] = loc("here")
func.func @moves(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %perms = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0 = "tosa.transpose"(%x, %perms) {mine = 1} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32> loc("here")
  %1 = "tosa.mul"(%0, %0) <{shift = 0 : i32}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = "tosa.mul"(%1, %0) <{shift = 0 : i32}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %3 = "tosa.reshape"(%2) <{new_shape = array<i64: 6>}> : (tensor<3x2xf32>) -> tensor<6xf32>
  return %3 : tensor<6xf32>
}

// Integer results are exact, and an unpredictable one stays unfolded.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @i64(
// CHECK-NEXT: dense<[9007199254740995, -9223372036854775808]> : tensor<2xi64>
// CHECK-NEXT: return
func.func @i64() -> tensor<2xi64> {
  %0 = "tosa.const"() <{values = dense<[9007199254740993, -1]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %1 = "tosa.const"() <{values = dense<[2, -9223372036854775807]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %2 = tosa.add %0, %1 : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return %2 : tensor<2xi64>
}

// CHECK-LABEL: @overflow_stays(
// CHECK: tosa.add
func.func @overflow_stays() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[2147483647, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = tosa.add %0, %1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}

// CHECK-LABEL: @unsigned(
// CHECK-NEXT: dense<[200, 2]> : tensor<2xui8>
// CHECK-NEXT: return
func.func @unsigned() -> tensor<2xui8> {
  %0 = "tosa.const"() <{values = dense<[200, 1]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = "tosa.const"() <{values = dense<[100, 2]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %2 = tosa.maximum %0, %1 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %2 : tensor<2xui8>
}

// CHECK-LABEL: @division_truncates(
// CHECK-NEXT: dense<[3, -3]> : tensor<2xi32>
// CHECK-NEXT: return
func.func @division_truncates() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[7, -7]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = tosa.intdiv %0, %1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}

// CHECK-LABEL: @bool(
// CHECK-NEXT: dense<[false, true, false]> : tensor<3xi1>
// CHECK-NEXT: return
func.func @bool() -> tensor<3xi1> {
  %0 = "tosa.const"() <{values = dense<[true, true, false]> : tensor<3xi1>}> : () -> tensor<3xi1>
  %1 = "tosa.const"() <{values = dense<[true, false, false]> : tensor<3xi1>}> : () -> tensor<3xi1>
  %2 = tosa.logical_xor %0, %1 : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %2 : tensor<3xi1>
}

// CHECK-LABEL: @float_op_on_integers_stays(
// CHECK: tosa.reciprocal
func.func @float_op_on_integers_stays() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.reciprocal %0 : (tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

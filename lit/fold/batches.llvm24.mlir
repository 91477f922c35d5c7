// A matrix product has any number of batch dimensions, and they broadcast.
// RUN: tosa-opt --input-version=24 --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @no_batch
// CHECK-NEXT{LITERAL}: dense<[[7, 10]]> : tensor<1x2xi32>
func.func @no_batch() -> tensor<1x2xi32> {
  %a = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %b = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %z, %z : (tensor<1x2xi8>, tensor<2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}

// CHECK-LABEL: @both_stretch
// CHECK-NEXT{LITERAL}: dense<[[[[1]], [[2]], [[3]]], [[[3]], [[4]], [[7]]]]> : tensor<2x3x1x1xi32>
func.func @both_stretch() -> tensor<2x3x1x1xi32> {
  %a = "tosa.const"() <{values = dense<[[[[1, 2]]], [[[3, 4]]]]> : tensor<2x1x1x2xi8>}> : () -> tensor<2x1x1x2xi8>
  %b = "tosa.const"() <{values = dense<[[[1], [0]], [[0], [1]], [[1], [1]]]> : tensor<3x2x1xi8>}> : () -> tensor<3x2x1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %z, %z : (tensor<2x1x1x2xi8>, tensor<3x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3x1x1xi32>
  return %0 : tensor<2x3x1x1xi32>
}

// CHECK-LABEL: @transposed
// CHECK-NEXT{LITERAL}: dense<[[[5]], [[11]]]> : tensor<2x1x1xi32>
func.func @transposed() -> tensor<2x1x1xi32> {
  %a = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %b = "tosa.const"() <{values = dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi8>}> : () -> tensor<2x1x2xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul_t %a, %b, %z, %z : (tensor<1x2xi8>, tensor<2x1x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x1x1xi32>
  return %0 : tensor<2x1x1xi32>
}

// CHECK-LABEL: @splats
// CHECK-NEXT{LITERAL}: dense<6> : tensor<100000x100000x5x7xi32>
func.func @splats() -> tensor<100000x100000x5x7xi32> {
  %a = "tosa.const"() <{values = dense<1> : tensor<100000x1x5x3xi8>}> : () -> tensor<100000x1x5x3xi8>
  %b = "tosa.const"() <{values = dense<2> : tensor<100000x3x7xi8>}> : () -> tensor<100000x3x7xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %z, %z : (tensor<100000x1x5x3xi8>, tensor<100000x3x7xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<100000x100000x5x7xi32>
  return %0 : tensor<100000x100000x5x7xi32>
}

// Operands stretch along their dimensions of size 1.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @both(
// CHECK-NEXT: dense<{{\[\[}}9, 8, 7], [19, 18, 17]]> : tensor<2x3xi32>
// CHECK-NEXT: return
func.func @both() -> tensor<2x3xi32> {
  %0 = "tosa.const"() <{values = dense<[[10], [20]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %1 = "tosa.const"() <{values = dense<[[1, 2, 3]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %2 = tosa.sub %0, %1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  return %2 : tensor<2x3xi32>
}

// CHECK-LABEL: @middle(
// CHECK-NEXT: dense<{{\[\[\[}}11, 12], [21, 22]], {{\[\[}}13, 14], [23, 24]]]> : tensor<2x2x2xi32>
// CHECK-NEXT: return
func.func @middle() -> tensor<2x2x2xi32> {
  %0 = "tosa.const"() <{values = dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi32>}> : () -> tensor<2x1x2xi32>
  %1 = "tosa.const"() <{values = dense<[[[10], [20]]]> : tensor<1x2x1xi32>}> : () -> tensor<1x2x1xi32>
  %2 = tosa.add %0, %1 : (tensor<2x1x2xi32>, tensor<1x2x1xi32>) -> tensor<2x2x2xi32>
  return %2 : tensor<2x2x2xi32>
}

// CHECK-LABEL: @larger_splat(
// CHECK-NEXT: dense<{{\[\[}}2, 3], [2, 3]]> : tensor<2x2xi32>
// CHECK-NEXT: return
func.func @larger_splat() -> tensor<2x2xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %1 = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %2 = tosa.add %0, %1 : (tensor<2x2xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  return %2 : tensor<2x2xi32>
}

// CHECK-LABEL: @three_operands(
// CHECK-NEXT: dense<{{\[\[}}1, 2], [9, 9]]> : tensor<2x2xi8>
// CHECK-NEXT: return
func.func @three_operands() -> tensor<2x2xi8> {
  %0 = "tosa.const"() <{values = dense<[[true], [false]]> : tensor<2x1xi1>}> : () -> tensor<2x1xi1>
  %1 = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %2 = "tosa.const"() <{values = dense<9> : tensor<1x1xi8>}> : () -> tensor<1x1xi8>
  %3 = tosa.select %0, %1, %2 : (tensor<2x1xi1>, tensor<1x2xi8>, tensor<1x1xi8>) -> tensor<2x2xi8>
  return %3 : tensor<2x2xi8>
}

// CHECK-LABEL: @rank_0(
// CHECK-NEXT: dense<-2.000000e+00> : tensor<f32>
// CHECK-NEXT: return
func.func @rank_0() -> tensor<f32> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tosa.const"() <{values = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tosa.sub %0, %1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}

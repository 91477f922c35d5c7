// Only the constants that mlir-opt folds here are folded.
// RUN: tosa-opt --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @splats(
// CHECK-NEXT: dense<-3> : tensor<3xi32>
// CHECK-NEXT: return
func.func @splats() -> tensor<3xi32> {
  %a = arith.constant dense<2> : tensor<3xi32>
  %b = "tosa.const"() <{values = dense<5> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.sub %a, %b : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @not_splats(
// CHECK: tosa.add
func.func @not_splats() -> tensor<2xi32> {
  %a = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.add %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @other_op(
// CHECK: tosa.exp
func.func @other_op() -> tensor<2xf32> {
  %a = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @reshape(
// CHECK-NEXT: [1], [2]
// CHECK-NEXT: return
func.func @reshape() -> tensor<2x1xi32> {
  %a = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %a, %s : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}

// CHECK-LABEL: @one_element(
// CHECK-NEXT: dense<9>
// CHECK-NEXT: return
func.func @one_element() -> tensor<1xi32> {
  %a = "tosa.const"() <{values = dense<[7, 9]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %a, %s, %s : (tensor<2xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// CHECK-LABEL: @constant_goes_right(
// CHECK: tosa.maximum %arg0, %0
func.func @constant_goes_right(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.maximum %c, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @evaluation_before_identity(
// CHECK-NEXT: dense<[0.000000e+00, 1.000000e+00]>
// CHECK-NEXT: return
func.func @evaluation_before_identity() -> tensor<2xf32> {
  %a = "tosa.const"() <{values = dense<[-0.0, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %c = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = tosa.add %a, %c : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

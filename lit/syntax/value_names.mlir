// Values are renamed as mlir-opt names them.
// RUN: tosa-opt %s | FileCheck %s

// CHECK: func.func @main(%arg0: tensor<1x2x2xf32>) -> tensor<?x2x2xf32> {
// CHECK-NEXT: %cst = arith.constant dense<1.000000e+00> : tensor<2xf32>
// CHECK-NEXT: %cst_0 = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %c-3_i32 = arith.constant -3 : i32
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c-3_i32_1 = arith.constant -3 : i32
// CHECK-NEXT: %output_real, %output_imag = tosa.rfft2d %arg0 : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
// CHECK-NEXT: %0:2 = "other.pair"(%output_imag) : (tensor<1x2x2xf32>) -> (i1, tensor<1x2x2xf32>)
// CHECK-NEXT: %cast = tensor.cast %0#1 : tensor<1x2x2xf32> to tensor<?x2x2xf32>
// CHECK-NEXT: return %cast : tensor<?x2x2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<1x2x2xf32>) -> tensor<?x2x2xf32> {
  %a = arith.constant dense<1.0> : tensor<2xf32>
  %b = arith.constant 2.0 : f32
  %c = arith.constant -3 : i32
  %d = arith.constant 4 : index
  %e = arith.constant true
  %f = arith.constant -3 : i32
  %parts:2 = tosa.rfft2d %x : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  %p, %q = "other.pair"(%parts#1) : (tensor<1x2x2xf32>) -> (i1, tensor<1x2x2xf32>)
  %r = tensor.cast %q : tensor<1x2x2xf32> to tensor<?x2x2xf32>
  return %r : tensor<?x2x2xf32>
}

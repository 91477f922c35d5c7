// Parameters that only old releases have as operands.
// RUN: tosa-opt --input-version=19 --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @pad_value(
// CHECK-NEXT: dense<7> : tensor<i8>
// CHECK-NEXT: tosa.pad %arg0, %arg1, %0 :
func.func @pad_value(%x: tensor<2xi8>, %p: tensor<1x2xi32>) -> tensor<?xi8> {
  %r = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = 7>} : (tensor<2xi8>, tensor<1x2xi32>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// CHECK-LABEL: @arith_perms(
// CHECK-NEXT: arith.constant dense<[2, 0, 1]>
// CHECK-NEXT: tosa.transpose %arg0
func.func @arith_perms(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %p = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %0 = tosa.transpose %x, %p : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %r = tosa.transpose %0, %p : (tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  return %r : tensor<4x2x3xf32>
}

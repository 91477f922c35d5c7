// From LLVM 19 on, `tensor.expand_shape` is told its sizes.
// RUN: tosa-opt --input-version=17 --output-version=22 %s | FileCheck %s
// RUN: tosa-opt --input-version=17 --output-version=22 %s | tosa-opt --output-version=17 | FileCheck %s --check-prefix=BACK

// CHECK: tensor.expand_shape %arg0 {{.*}} output_shape [2, 3] :
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %dim = tensor.dim %arg1, %c1
// CHECK-NEXT: %0 = arith.divui %dim, %c2
// CHECK-NEXT: tensor.expand_shape %arg1 {{.*}} output_shape [4, %0, 2] :

// BACK: tensor.expand_shape %arg0 {{.*}}1]] : tensor<6xf32>
// BACK: tensor.expand_shape %arg1 {{.*}}2]] : tensor<4x?xf32>
func.func @f(%x: tensor<6xf32>, %y: tensor<4x?xf32>) -> (tensor<2x3xf32>, tensor<4x?x2xf32>) {
  %0 = tensor.expand_shape %x [[0, 1]] : tensor<6xf32> into tensor<2x3xf32>
  %1 = tensor.expand_shape %y [[0], [1, 2]] : tensor<4x?xf32> into tensor<4x?x2xf32>
  return %0, %1 : tensor<2x3xf32>, tensor<4x?x2xf32>
}

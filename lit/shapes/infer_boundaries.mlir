// Result types follow what is returned, through calls, and shape expressions fold on the way.
// RUN: tosa-opt --tosa-infer-shapes="convert-function-boundaries fold-shape-expressions" %s | FileCheck %s

// CHECK-LABEL: @caller(%arg0: tensor<2x3xf32>) -> tensor<6xf32>
// CHECK-NEXT: call @flatten(%arg0) : (tensor<2x3xf32>) -> tensor<6xf32>
// CHECK-NEXT: tosa.abs %0 : (tensor<6xf32>) -> tensor<6xf32>
func.func @caller(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = call @flatten(%x) : (tensor<2x3xf32>) -> tensor<?xf32>
  %1 = tosa.abs %0 : (tensor<?xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @flatten(%arg0: tensor<2x3xf32>) -> tensor<6xf32>
// CHECK-NEXT: tosa.const_shape {{.*}}dense<6>
// CHECK-NEXT: tosa.reshape
func.func @flatten(%x: tensor<2x3xf32>) -> tensor<?xf32> {
  %0 = tosa.dim %x {axis = 0 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  %1 = tosa.dim %x {axis = 1 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  %2 = tosa.mul_shape %0, %1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %3 = tosa.reshape %x, %2 : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %3 : tensor<?xf32>
}

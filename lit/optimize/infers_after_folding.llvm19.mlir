// A padding that only folding makes known still gives its result a shape, in one run.
// RUN: tosa-opt --tosa-optimize %s | FileCheck %s

// CHECK: tosa.pad {{.*}} -> tensor<6xf32>
func.func @f(%x: tensor<2xf32>) -> tensor<1xf32> {
  %half = "tosa.const"() {value = dense<1> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %all = tosa.add %half, %half : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
  %0 = tosa.pad %x, %all : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<?xf32>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<?xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

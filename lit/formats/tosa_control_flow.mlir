// RUN: tosa-opt --emit-tosa %s -o %t
// RUN: tosa-opt %t | FileCheck %s

// Regions are isolated: a constant or a shape is made again inside, and any other value is passed in.

// CHECK: tosa.fbs_version = "1.0.0"
// CHECK: tosa.variable @total = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK: func.func @main(%arg0: tensor<2xf32> {tosa.tensor_name = "image"}, %arg1: tensor<i1> {tosa.tensor_name = "TosaInput_1"})
// CHECK-SAME: -> (tensor<2xf32> {tosa.tensor_name = "scores"}, tensor<2xf32> {tosa.tensor_name = "echo"})
// CHECK-NEXT: %0:3 = tosa.while_loop (%arg2 = %arg0, %arg3 = %arg1, %arg4 = %arg0)
// CHECK: } do {
// CHECK: tosa.cond_if %arg3 (%arg5 = %arg2, %arg6 = %arg4)
// CHECK: tosa.const_shape
// CHECK: tosa.add %arg5, %arg6
// CHECK: } else {
// CHECK: tosa.variable_read @total
// CHECK: tosa.yield {{.*}}, %arg4 :
// CHECK: tosa.variable_write @total, %0#0
// CHECK: tosa.identity %arg0
tosa.variable @total = dense<[1.0, 2.0]> : tensor<2xf32>
func.func @model(%x: tensor<2xf32> {tosa.tensor_name = "image"}, %go: tensor<i1>)
    -> (tensor<2xf32> {tosa.tensor_name = "scores"}, tensor<2xf32> {tosa.tensor_name = "echo"}) {
  %shape = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %loop:2 = tosa.while_loop (%v = %x, %again = %go) : (tensor<2xf32>, tensor<i1>) -> (tensor<2xf32>, tensor<i1>) {
    tosa.yield %again : tensor<i1>
  } do {
  ^bb0(%v: tensor<2xf32>, %again: tensor<i1>):
    %next = tosa.cond_if %again : tensor<i1> -> tensor<2xf32> {
      %sum = tosa.add %v, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
      %same = tosa.reshape %sum, %shape : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
      tosa.yield %same : tensor<2xf32>
    } else {
      %old = tosa.variable_read @total : tensor<2xf32>
      tosa.yield %old : tensor<2xf32>
    }
    %stop = tosa.logical_not %again : (tensor<i1>) -> tensor<i1>
    tosa.yield %next, %stop : tensor<2xf32>, tensor<i1>
  }
  tosa.variable_write @total, %loop#0 : tensor<2xf32>
  return %loop#0, %x : tensor<2xf32>, tensor<2xf32>
}

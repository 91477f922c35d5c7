// RUN: tosa-opt --tosa-experimental-input-shape=args=arg0:2x16,arg1:3 %s | FileCheck %s
// RUN: not tosa-opt --tosa-experimental-input-shape=args=arg0:5x16 %s 2>&1 | FileCheck --check-prefix=WRONG %s

// Only the arguments change, and the results that are arguments. A callee keeps its types.

// WRONG: argument 0 of @main is tensor<2x?xi32>, so dimension 0 must have the size 2, found 5
// CHECK-LABEL: @main(%arg0: tensor<2x16xi32>, %arg1: tensor<3xf32>) -> (tensor<2x?xi32>, tensor<3xf32>)
// CHECK: %[[CAST:.*]] = tensor.cast %arg1 : tensor<3xf32> to tensor<?xf32>
// CHECK: tosa.abs %arg0 : (tensor<2x16xi32>) -> tensor<2x?xi32>
// CHECK: call @callee(%[[CAST]])
func.func @main(%a: tensor<2x?xi32>, %b: tensor<?xf32>) -> (tensor<2x?xi32>, tensor<?xf32>) {
  %0 = tosa.abs %a : (tensor<2x?xi32>) -> tensor<2x?xi32>
  call @callee(%b) : (tensor<?xf32>) -> ()
  return %0, %b : tensor<2x?xi32>, tensor<?xf32>
}

func.func private @callee(%x: tensor<?xf32>) {
  return
}

// Each way to pin sizes, and each way to get it wrong.
// RUN: tosa-opt --tosa-set-input-shapes %s | FileCheck %s
// RUN: tosa-opt --tosa-set-input-shapes=batch=8 %s | FileCheck %s --check-prefix=BATCH
// RUN: tosa-opt --tosa-set-input-shapes=shapes=2x4,2x4 %s | FileCheck %s --check-prefix=STATIC
// RUN: tosa-opt --tosa-set-input-shapes="args=arg1:tensor<?x4xf32> batch=2" %s | FileCheck %s --check-prefix=STATIC
// RUN: tosa-opt --tosa-set-input-shapes="function=helper shapes=5" %s | FileCheck %s --check-prefix=HELPER
// RUN: not tosa-opt --tosa-set-input-shapes=shapes=2 %s 2>&1 | FileCheck %s --check-prefix=RANK
// RUN: not tosa-opt --tosa-set-input-shapes=shapes=2x5 %s 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not tosa-opt --tosa-set-input-shapes=args=arg7:1 %s 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// RUN: not tosa-opt --tosa-set-input-shapes=shapes=2x4,3x4 %s 2>&1 | FileCheck %s --check-prefix=CONFLICT
// RUN: not tosa-opt --tosa-set-input-shapes=function=absent %s 2>&1 | FileCheck %s --check-prefix=FUNCTION
// RUN: not tosa-opt --tosa-set-input-shapes=shapes=2x0 %s 2>&1 | FileCheck %s --check-prefix=SYNTAX

// CHECK: @main(%arg0: tensor<1x4xf32>, %arg1: tensor<1x?xf32>) -> tensor<1x4xf32>
// CHECK: func.func private @helper(%arg0: tensor<?xf32>)
// BATCH: @main(%arg0: tensor<8x4xf32>, %arg1: tensor<8x?xf32>) -> tensor<8x4xf32>
// STATIC: @main(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> tensor<2x4xf32>
// STATIC-NEXT: tosa.add
// STATIC-NEXT: return %0
// HELPER: %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<5xf32>
// HELPER-NEXT: call @helper(%cast) : (tensor<5xf32>) -> tensor<5xf32>
// RANK: argument 0 of @main is tensor<?x4xf32>, so its shape must have rank 2, found 1
// SIZE: so dimension 1 must have the size 4, found 5
// ARGUMENT: argument 7 of @main does not exist: it has 2 arguments
// CONFLICT: error: tosa.add: the sizes {{[23]}} and {{[23]}} do not broadcast
// FUNCTION: no function @absent
// SYNTAX: `shapes` must be a list such as
func.func @main(%x: tensor<?x4xf32>, %y: tensor<?x?xf32>) -> tensor<?x4xf32> {
  %0 = tosa.add %x, %y : (tensor<?x4xf32>, tensor<?x?xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

func.func @caller(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = call @helper(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @helper(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}

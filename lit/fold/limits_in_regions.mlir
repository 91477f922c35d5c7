// The limits of a fold hold for the ops inside a branch or a loop too.
// RUN: tosa-opt --tosa-layerwise-constant-fold --report %s -o %t 2>&1 | FileCheck %s

// CHECK: tosa.cond_if stays: it needs more than the limit of 1 GiB more than its operands
func.func @large_branch() -> tensor<536870912xi32> {
  %true = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %0 = "tosa.cond_if"(%true) ({
    %1 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
    %2 = tosa.const_shape {values = dense<268435456> : tensor<1xindex>} : () -> !tosa.shape<1>
    %3 = tosa.tile %1, %2 : (tensor<2xi32>, !tosa.shape<1>) -> tensor<536870912xi32>
    tosa.yield %3 : tensor<536870912xi32>
  }, {
    %1 = "tosa.const"() <{values = dense<0> : tensor<536870912xi32>}> : () -> tensor<536870912xi32>
    tosa.yield %1 : tensor<536870912xi32>
  }) : (tensor<i1>) -> tensor<536870912xi32>
  return %0 : tensor<536870912xi32>
}

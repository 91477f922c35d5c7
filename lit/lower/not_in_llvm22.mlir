// An op that LLVM 22 cannot express keeps its release until the pass that lowers it.
// RUN: tosa-opt --tosa-to-scf --tosa-to-tensor %s 2>&1 | FileCheck %s

// CHECK: warning: the text stays LLVM 17's for now: tosa.pad
// CHECK: tensor.extract %arg1[%c0, %c1]
// CHECK: tensor.pad %arg0 low[%{{.*}}] high[%{{.*}}]
func.func @main(%a: tensor<2xf32>, %padding: tensor<1x2xi32>) -> tensor<?xf32> {
  %0 = "tosa.pad"(%a, %padding) : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

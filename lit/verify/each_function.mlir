// An error in one function does not hide the next, and each says where its op comes from.
// RUN: not tosa-opt %s 2>&1 | FileCheck %s --implicit-check-not=error:

func.func @shape(%x: tensor<2xf32>) -> tensor<3xf32> {
  // CHECK: :[[@LINE+2]]:8: error: tosa.abs
  // CHECK: note: the op comes from `layer3/attn` at model.py:12:4
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<3xf32> loc("layer3/attn"("model.py":12:4))
  %1 = tosa.abs %x : (tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
func.func @valid() {
  return
}
func.func @order(%x: tensor<2xf32>) -> tensor<2xf32> {
  // CHECK: :[[@LINE+2]]:8: error: tosa.exp: operand 0 is used before it is defined
  // CHECK: note: the op comes from inner.py:1:2
  %0 = tosa.exp %1 : (tensor<2xf32>) -> tensor<2xf32> loc(callsite("inner.py":1:2 at "outer.py":3:4))
  %1 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// A rewrite whose result the release would reject does not apply: LLVM 19 has no reshape of an empty tensor.
// RUN: tosa-opt --input-version=19 --canonicalize %s | FileCheck %s

// CHECK-LABEL: @empty
// CHECK: tosa.transpose
func.func @empty(%x: tensor<1x0xf32>) -> tensor<0x1xf32> {
  %p = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.transpose %x, %p : (tensor<1x0xf32>, tensor<2xi32>) -> tensor<0x1xf32>
  return %0 : tensor<0x1xf32>
}

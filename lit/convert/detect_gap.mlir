// The space that LLVM 24 prints for a missing clause is enough to detect it.
// RUN: tosa-opt --canonicalize %s | FileCheck %s

// CHECK: tosa.const values(dense<0> : tensor<2xi32>)
func.func @gap(%x: tensor<2xi8>) -> (tensor<2xi32>, tensor<2xi32>) {
  %0 = tosa.cast %x  : (tensor<2xi8>) -> tensor<2xi32>
  %c = arith.constant dense<3> : tensor<2xi32>
  %1 = tosa.sub %c, %c : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}

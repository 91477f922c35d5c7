// Shape inference splits this cast and a rule merges it again, which is no reason for another round.
// RUN: tosa-opt --tosa-optimize %s 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK: tensor.cast
func.func @main(%x: tensor<?x4xf16>) -> tensor<1x?xf16> {
  %0 = tensor.cast %x : tensor<?x4xf16> to tensor<1x?xf16>
  return %0 : tensor<1x?xf16>
}

// %a saturates and %b wraps, which shows only beyond the bounds of the cast.
// RUN: not tosa-opt --tosa-extract=to=a %s --compare %s 2>&1 | FileCheck %s --implicit-check-not=equal

// CHECK: error: func.func: result 0 of @main differs by up to 2.5{{[0-5]}}0e2 (must be exact)
func.func @main(%x: tensor<64xf32>) -> (tensor<64xi8>) {
  %a = tosa.cast %x : (tensor<64xf32>) -> tensor<64xi8>
  %w = tosa.cast %x : (tensor<64xf32>) -> tensor<64xi32>
  %b = tosa.cast %w : (tensor<64xi32>) -> tensor<64xi8>
  return %b : tensor<64xi8>
}

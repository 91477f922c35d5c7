// One element must take both signs.
// RUN: not tosa-opt --tosa-extract=to=a %s --compare %s 2>&1 | FileCheck %s --implicit-check-not=equal

// CHECK: error: func.func: result 0 of @main differs by
func.func @main(%x: tensor<1xf32>) -> (tensor<1xf32>) {
  %a = tosa.abs %x : (tensor<1xf32>) -> tensor<1xf32>
  %b = tosa.identity %x : (tensor<1xf32>) -> tensor<1xf32>
  return %b : tensor<1xf32>
}

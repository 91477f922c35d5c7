// TARGET: iree mend-or-name
// RUN: tosa-opt --target=iree %s | FileCheck %s

// IREE reads the variable's initial value in the branch, after the write.
// CHECK: tosa.variable_write
// CHECK-NEXT: tosa.variable_read
// CHECK-NEXT: tosa.cond_if
tosa.variable @v = dense<[1.0,2.0,3.0,4.0]> : tensor<4xf32>
func.func @main(%c: tensor<i1>, %a: tensor<4xf32>) -> (tensor<4xf32>) {
  %x = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
  %y = tosa.add %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  tosa.variable_write @v, %y : tensor<4xf32>
  %1 = tosa.cond_if %c : tensor<i1> -> tensor<4xf32> {
    %r = tosa.variable_read @v : tensor<4xf32>
    tosa.yield %r : tensor<4xf32>
  } else {
    tosa.yield %a : tensor<4xf32>
  }
  return %1 : tensor<4xf32>
}

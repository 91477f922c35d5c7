// TARGET: iree mend
// RUN: tosa-opt --target=iree %s | FileCheck %s

// IREE needs a condition of rank 0.
// CHECK: %[[SCALAR:.*]] = tosa.reshape %arg0, {{.*}} -> tensor<i1>
// CHECK: tosa.cond_if %[[SCALAR]]
func.func @main(%c: tensor<1xi1>, %a: tensor<4xi32>, %b: tensor<4xi32>) -> (tensor<4xi32>) {
  %0 = tosa.cond_if %c : tensor<1xi1> -> tensor<4xi32> {
    %1 = tosa.abs %a : (tensor<4xi32>) -> tensor<4xi32>
    tosa.yield %1 : tensor<4xi32>
  } else {
    %1 = tosa.clz %b : (tensor<4xi32>) -> tensor<4xi32>
    tosa.yield %1 : tensor<4xi32>
  }
  return %0 : tensor<4xi32>
}

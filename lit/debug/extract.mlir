// --tosa-extract takes the names of the input file, and what it cuts out runs on a dump of the values.
// RUN: tosa-opt %s --tosa-extract="from=0 to=sum" | FileCheck %s
// RUN: tosa-opt %s --run=make --result %t.npy
// RUN: tosa-opt %s --run --arg %t.npy --dump-values %t.npz --dump-only=0,arg0 --result %t.result.npy
// RUN: tosa-opt %s --tosa-extract="from=0" --run --arg %t.npz --expect %t.result.npy 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: not tosa-opt %s --tosa-extract="to=0" --run --arg %t.npz --expect %t.result.npy 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: tosa-opt %s --tosa-extract="from=pair#1 to=pair#0" | FileCheck %s --check-prefix=PAIR
// RUN: not tosa-opt %s --tosa-extract="to=nothing" 2>&1 | FileCheck %s --check-prefix=MISSING


// CHECK: func.func @main(%arg0: tensor<2xi32> {tosa.tensor_name = "%0"}, %arg1: tensor<2xi32> {tosa.tensor_name = "%arg0"})
// CHECK-NEXT: tosa.add %arg0, %arg1
// CHECK-NEXT: return
// CHECK-NOT: func.func
// SAME: result 0: largest difference 0
// OTHER: error: result 0 of @main differs by up to 7.000e0
// PAIR: call @twice
// PAIR: func.func private @twice
// MISSING: error: {{.*}}@main has no value nothing
func.func @main(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.abs %arg0 : (tensor<2xi32>) -> tensor<2xi32>
  %sum = tosa.add %0, %arg0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %pair:2 = call @twice(%sum) : (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  return %pair#1 : tensor<2xi32>
}
func.func @twice(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  return %x, %x : tensor<2xi32>, tensor<2xi32>
}
func.func @make() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[7, -3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

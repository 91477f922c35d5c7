// Control flow keeps its bodies, and scatter becomes two loops.
// RUN: tosa-opt --tosa-to-scf %s | FileCheck %s

// CHECK-LABEL: @branch
// CHECK-NEXT: %extracted = tensor.extract %arg0[] : tensor<i1>
// CHECK-NEXT: scf.if %extracted -> (tensor<2xf32>) {
// CHECK-NEXT: tosa.abs %arg1
// CHECK: } else {
// CHECK-NEXT: scf.yield %arg1
func.func @branch(%c: tensor<i1>, %a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cond_if %c (%x = %a) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%x: tensor<2xf32>):
    %1 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %1 : tensor<2xf32>
  } else {
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @loop
// CHECK-NEXT: scf.while (%arg2 = %arg0) : (tensor<1xi32>) -> tensor<1xi32> {
// CHECK: scf.condition(%extracted) %arg2
// CHECK: tosa.add %arg2, %arg2
func.func @loop(%a: tensor<1xi32>, %limit: tensor<1xi32>) -> tensor<1xi32> {
  %0 = tosa.while_loop (%x = %a) : (tensor<1xi32>) -> tensor<1xi32> {
    %1 = tosa.greater %limit, %x : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %1 : tensor<1xi1>
  } do {
  ^bb0(%x: tensor<1xi32>):
    %1 = tosa.add %x, %x : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %1 : tensor<1xi32>
  }
  return %0 : tensor<1xi32>
}

// CHECK-LABEL: @scatter
// CHECK: scf.for {{.*}} to %c2 step
// CHECK: scf.for {{.*}} to %c3 step
// CHECK: tensor.insert_slice {{.*}} : tensor<?x?x?xf32> into tensor<2x4x5xf32>
func.func @scatter(%a: tensor<2x4x5xf32>, %i: tensor<2x3xi32>, %rows: tensor<2x3x5xf32>) -> tensor<2x4x5xf32> {
  %0 = tosa.scatter %a, %i, %rows : (tensor<2x4x5xf32>, tensor<2x3xi32>, tensor<2x3x5xf32>) -> tensor<2x4x5xf32>
  return %0 : tensor<2x4x5xf32>
}

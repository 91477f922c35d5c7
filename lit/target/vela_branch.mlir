// TARGET: ethos-u85 mend
// RUN: tosa-opt --target=ethos-u85 %s -o %t.tosa
// RUN: tosa-opt %t.tosa | FileCheck %s
// RUN: not tosa-opt --target=ethos-u55 %s -o %t.tosa 2>&1 | FileCheck %s --check-prefix=U55
// RUN: tosa-opt --target=ethos-u %s -o %t.tosa 2>&1 | FileCheck %s --check-prefix=EITHER
// RUN: not tosa-opt --target=ml-sdk %s -o %t.tosa 2>&1 | FileCheck %s --check-prefix=SDK

// The U85 has control flow. Vela finds a graph by its block's name, so a block is named as its region is.
// CHECK: tosa.cond_if
// U55: error: tosa.cond_if: the Ethos-U55 has no control flow
// EITHER: warning: tosa.cond_if: the Ethos-U55 has no control flow
// SDK: error: tosa.cond_if: needs the extension controlflow
func.func @main(%c: tensor<1xi1>, %a: tensor<4xi32>) -> (tensor<4xi32>) {
  %0 = "tosa.cond_if"(%c, %a) ({
  ^bb0(%x: tensor<4xi32>):
    %1 = tosa.abs %x : (tensor<4xi32>) -> tensor<4xi32>
    tosa.yield %1 : tensor<4xi32>
  }, {
  ^bb0(%x: tensor<4xi32>):
    %1 = tosa.add %x, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    tosa.yield %1 : tensor<4xi32>
  }) : (tensor<1xi1>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

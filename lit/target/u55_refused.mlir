// RUN: not tosa-opt --split-input-file --target=ethos-u55 --emit-text %s 2>&1 | FileCheck %s
// RUN: tosa-opt --split-input-file --target=ethos-u --emit-text %s 2>&1 | FileCheck %s --check-prefix=EITHER
// RUN: tosa-opt --split-input-file --target=ethos-u85 --emit-text %s 2>&1 | FileCheck %s --check-prefix=U85 --implicit-check-not=warning

// EITHER-COUNT-5: warning: {{.*}} the Ethos-U55
// U85-COUNT-5: func.func @main

// CHECK: error: tosa.greater: the Ethos-U55 has no i1
func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi1> {
  %0 = tosa.greater %x, %y : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// -----

// CHECK: error: tosa.gather: the Ethos-U55 cannot index by data
func.func @main(%x: tensor<1x5x3xi8>, %rows: tensor<1x2xi32>) -> tensor<1x2x3xi8> {
  %0 = tosa.gather %x, %rows : (tensor<1x5x3xi8>, tensor<1x2xi32>) -> tensor<1x2x3xi8>
  return %0 : tensor<1x2x3xi8>
}

// -----

// CHECK: error: tosa.intdiv: the Ethos-U55 lacks this op
func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = tosa.intdiv %x, %y : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

// CHECK: error: tosa.matmul: the Ethos-U55 multiplies only matrices of i8
func.func @main(%x: tensor<1x2x2xi16>) -> tensor<1x2x2xi48> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.matmul %x, %x, %z, %z : (tensor<1x2x2xi16>, tensor<1x2x2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x2x2xi48>
  return %0 : tensor<1x2x2xi48>
}

// -----

// CHECK: error: tosa.avg_pool2d: the Ethos-U55 averages at most 8x8 pixels where there is padding
func.func @main(%x: tensor<1x9x9x2xi8>) -> tensor<1x2x1x2xi8> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %x, %z, %z {acc_type = i32, kernel = array<i64: 9, 9>, stride = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>} : (tensor<1x9x9x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x1x2xi8>
  return %0 : tensor<1x2x1x2xi8>
}

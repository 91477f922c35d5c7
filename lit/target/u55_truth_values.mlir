// RUN: tosa-opt --split-input-file --target=ethos-u55 --emit-text --check-equivalence %s | FileCheck %s --implicit-check-not="xi1>"

// The U55 has no `i1`. A comparison is the sign of a difference that cannot overflow.
// CHECK-LABEL: @main
// CHECK: tosa.sub
// CHECK: tosa.table
// CHECK-COUNT-2: tosa.mul
// CHECK: tosa.rescale {{.*}} -> tensor<2x8xi8>
func.func @main(%x: tensor<2x8xi32>, %y: tensor<1x8xi32>, %a: tensor<2x8xi8>, %b: tensor<2x1xi8>) -> tensor<2x8xi8> {
  %0 = tosa.greater_equal %x, %y : (tensor<2x8xi32>, tensor<1x8xi32>) -> tensor<2x8xi1>
  %1 = tosa.select %0, %a, %b : (tensor<2x8xi1>, tensor<2x8xi8>, tensor<2x1xi8>) -> tensor<2x8xi8>
  return %1 : tensor<2x8xi8>
}

// -----

// CHECK-LABEL: @main
// CHECK: tosa.add
// CHECK: tosa.pad {{.*}} -> tensor<2x4xi8>
// CHECK: tosa.reduce_min {{.*}} -> tensor<2x1xi8>
func.func @main(%x: tensor<2x3xi16>) -> tensor<2x1xi32> {
  %mask = "tosa.const"() <{values = dense<[[true, false, true]]> : tensor<1x3xi1>}> : () -> tensor<1x3xi1>
  %true = "tosa.const"() <{values = dense<true> : tensor<1xi1>}> : () -> tensor<1xi1>
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.cast %x : (tensor<2x3xi16>) -> tensor<2x3xi1>
  %1 = tosa.logical_xor %0, %mask : (tensor<2x3xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
  %2 = tosa.pad %1, %padding, %true : (tensor<2x3xi1>, !tosa.shape<4>, tensor<1xi1>) -> tensor<2x4xi1>
  %3 = tosa.reduce_all %2 {axis = 1 : i32} : (tensor<2x4xi1>) -> tensor<2x1xi1>
  %4 = tosa.cast %3 : (tensor<2x1xi1>) -> tensor<2x1xi32>
  return %4 : tensor<2x1xi32>
}

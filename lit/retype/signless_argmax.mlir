// An index of 200 fits a ui8 and no i8, so it is found in a wider type.
// RUN: tosa-opt --input-version=22 --tosa-convert-integer-type-to-signless %s | FileCheck %s

// CHECK: %[[INDEX:.*]] = tosa.argmax {{.*}} -> tensor<1xi32>
// CHECK: tosa.cast %[[INDEX]] : (tensor<1xi32>) -> tensor<1xi8>
func.func @main(%a: tensor<1x300xf32>) -> (tensor<1xi32>) {
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<1x300xf32>) -> tensor<1xui8>
  %1 = tosa.cast %0 : (tensor<1xui8>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

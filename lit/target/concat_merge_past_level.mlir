// TARGET: ethos-u mend
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s

// This model is valid. Merged, its concats have 80 inputs, and level 8k allows 64.
// CHECK: tosa.concat {{.*}} -> tensor<64x2xi8>
// CHECK: tosa.concat {{.*}} -> tensor<16x2xi8>
// CHECK: tosa.concat {{.*}} -> tensor<80x2xi8>
func.func @main(%x: tensor<1x2xi8>, %x1: tensor<1x2xi8>) -> tensor<80x2xi8> {
  %0 = tosa.concat %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1 {axis = 0 : i32} : (tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>) -> tensor<40x2xi8>
  %1 = tosa.concat %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x {axis = 0 : i32} : (tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>) -> tensor<40x2xi8>
  %2 = tosa.concat %0, %1 {axis = 0 : i32} : (tensor<40x2xi8>, tensor<40x2xi8>) -> tensor<80x2xi8>
  return %2 : tensor<80x2xi8>
}

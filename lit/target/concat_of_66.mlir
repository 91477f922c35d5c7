// TARGET: tosa-1.0 mend
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s
// RUN: tosa-opt --tosa-legalize %s | FileCheck %s

// Level 8k allows 64 inputs. Two concats give the same elements.
// CHECK: tosa.concat {{.*}} -> tensor<64x2xi8>
// CHECK: tosa.concat {{.*}} -> tensor<2x2xi8>
// CHECK: tosa.concat {{.*}} -> tensor<66x2xi8>
func.func @main(%x: tensor<1x2xi8>, %x1: tensor<1x2xi8>) -> tensor<66x2xi8> {
  %0 = tosa.concat %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1, %x, %x1 {axis = 0 : i32} : (tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>) -> tensor<66x2xi8>
  return %0 : tensor<66x2xi8>
}

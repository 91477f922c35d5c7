// TARGET: ethos-u55 mend
// RUN: tosa-opt --target=ethos-u55 --emit-text %s | FileCheck %s

// The U55 takes this model as it is. It cannot reverse channels, which is what the optimizer makes of it.
// CHECK: tosa.reverse %{{.*}} axis(1){{.*}} -> tensor<24x8x1xi8>
func.func @main(%a: tensor<1x4x6x8xi8>) -> (tensor<1x4x6x8xi8>) {
  %0 = tosa.transpose %a {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x4x6x8xi8>) -> tensor<1x8x4x6xi8>
  %1 = tosa.reverse %0 {axis = 1 : i32} : (tensor<1x8x4x6xi8>) -> tensor<1x8x4x6xi8>
  %2 = tosa.transpose %1 {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x8x4x6xi8>) -> tensor<1x4x6x8xi8>
  return %2 : tensor<1x4x6x8xi8>
}

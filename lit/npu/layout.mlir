// Vela takes many passes for a transpose of high rank. A window partition only swaps two axes.
// RUN: tosa-opt --target=ethos-u85 --emit-text --check-equivalence %s | FileCheck %s --implicit-check-not=tosa.transpose

// CHECK-COUNT-2: tosa.slice {{.*}} -> tensor<1x2x7x224xi8>
// CHECK-NEXT: tosa.concat
func.func @main(%x: tensor<2x7x2x7x32xi8>) -> tensor<2x2x7x7x32xi8> {
  %y = tosa.transpose %x {perms = array<i32: 0, 2, 1, 3, 4>} : (tensor<2x7x2x7x32xi8>) -> tensor<2x2x7x7x32xi8>
  return %y : tensor<2x2x7x7x32xi8>
}

// TARGET: tosa-1.0 mend
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s

// Arm's validator has this op for i16 only in the 1.1 draft.
// CHECK: tosa.concat {{.*}} -> tensor<4xi32>
func.func @main(%x: tensor<2xi16>, %y: tensor<2xi16>) -> tensor<4xi16> {
  %0 = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2xi16>, tensor<2xi16>) -> tensor<4xi16>
  return %0 : tensor<4xi16>
}

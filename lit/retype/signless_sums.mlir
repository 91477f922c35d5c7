// A sum that fits an unsigned type may overflow the signless one.
// RUN: tosa-opt --tosa-convert-integer-type-to-signless --check-equivalence %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: tosa-opt --tosa-convert-integer-type-to-signless --emulate=22 %s | FileCheck %s --check-prefixes=CHECK,EMULATED

// CHECK-LABEL: @main
// EXACT: tosa.reduce_sum {{.*}} -> tensor<1xi16>
// EXACT: tosa.sub {{.*}} -> tensor<2xi16>
// EXACT: tosa.add {{.*}} -> tensor<2xi16>
// EMULATED: tosa.reduce_sum {{.*}} -> tensor<1xi8>
// EMULATED: tosa.sub {{.*}} -> tensor<2xi8>
// EMULATED: tosa.add {{.*}} -> tensor<2xi8>
func.func @main() -> tensor<2xui8> {
  %0 = "tosa.const"() <{values = dense<100> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<2xui8>) -> tensor<1xui8>
  %2 = tosa.sub %1, %0 : (tensor<1xui8>, tensor<2xui8>) -> tensor<2xui8>
  %3 = tosa.add %2, %0 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %3 : tensor<2xui8>
}

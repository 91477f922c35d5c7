// A sum that fits an unsigned type may overflow the signless one.
// RUN: tosa-opt --tosa-convert-integer-type-to-signless --strict-float --check-equivalence %s | FileCheck %s --check-prefixes=CHECK,STRICT
// RUN: tosa-opt --tosa-convert-integer-type-to-signless %s | FileCheck %s --check-prefixes=CHECK,DEFAULT

// CHECK-LABEL: @main
// STRICT: tosa.reduce_sum {{.*}} -> tensor<1xi16>
// STRICT: tosa.sub {{.*}} -> tensor<2xi16>
// STRICT: tosa.add {{.*}} -> tensor<2xi16>
// DEFAULT: tosa.reduce_sum {{.*}} -> tensor<1xi8>
// DEFAULT: tosa.sub {{.*}} -> tensor<2xi8>
// DEFAULT: tosa.add {{.*}} -> tensor<2xi8>
func.func @main() -> tensor<2xui8> {
  %0 = "tosa.const"() <{values = dense<100> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<2xui8>) -> tensor<1xui8>
  %2 = tosa.sub %1, %0 : (tensor<1xui8>, tensor<2xui8>) -> tensor<2xui8>
  %3 = tosa.add %2, %0 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %3 : tensor<2xui8>
}

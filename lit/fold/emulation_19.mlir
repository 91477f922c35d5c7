// LLVM 19 never reads a resource, so it neither folds one nor minds its size.
// RUN: tosa-opt --emulate=19 --tosa-layerwise-constant-fold %s | FileCheck %s
// RUN: not tosa-opt --input-version=20 %s 2>&1 | FileCheck %s --check-prefix=LATER

// CHECK-COUNT-2: tosa.transpose
// CHECK: odd: "0x040000000100"
// LATER: the resource `odd` has 2 bytes
func.func @resources() -> (tensor<2x2xi8>, tensor<2x2xi8>) {
  %perms = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tosa.const"() <{value = dense_resource<square> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %1 = "tosa.const"() <{value = dense_resource<odd> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %2 = tosa.transpose %0, %perms : (tensor<2x2xi8>, tensor<2xi32>) -> tensor<2x2xi8>
  %3 = tosa.transpose %1, %perms : (tensor<2x2xi8>, tensor<2xi32>) -> tensor<2x2xi8>
  return %2, %3 : tensor<2x2xi8>, tensor<2x2xi8>
}

{-# dialect_resources: { builtin: { square: "0x0400000001020304", odd: "0x040000000100" } } #-}

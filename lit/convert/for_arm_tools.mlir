// Arm's tools have only the builtin, func, quant and tosa dialects, and take a byte for each `i1`.
// RUN: tosa-opt --input-version=21 --output-version=24 %s | FileCheck %s

// CHECK: module attributes {tosa.description = "quantized"}
// CHECK: tosa.const values(dense<1.000000e+00> : tensor<2xf32>)
// CHECK-NEXT: tosa.identity {{.*}} -> tensor<?xf32>
// CHECK-NEXT: "arith.constant"() <{value = 1 : index}>
// CHECK-NEXT: "tensor.empty"()
// CHECK-NEXT: tosa.const values(dense<[true, false, true, false]> : tensor<4xi1>)
// CHECK-NEXT: tosa.const values(dense<"0x01000000000000000001{{0+}}"> : tensor<104xi1>)
// CHECK-NEXT: tosa.const values(dense<255> : tensor<1xui8>)
func.func @f(%x: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  %0 = arith.constant dense<1.0> : tensor<2xf32>
  %1 = tensor.cast %0 : tensor<2xf32> to tensor<?xf32>
  %2 = arith.constant 1 : index
  %e = tensor.empty() : tensor<2xf32>
  %3 = "tosa.const"() <{values = dense_resource<bits> : tensor<4xi1>}> : () -> tensor<4xi1>
  %4 = "tosa.const"() <{values = dense<"0x01020000000000000000000000"> : tensor<104xi1>}> : () -> tensor<104xi1>
  %5 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1x!quant.uniform<u8:f32, 1.0>>
  return
}

{-# dialect_resources: {builtin: {bits: "0x0100000005"}} #-}

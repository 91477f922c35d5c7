// LLVM 21 writes the zero point of unsigned quantized data as signless: -128 is 128.
// RUN: tosa-opt --input-version=21 --run %s | FileCheck %s
// RUN: tosa-opt --input-version=21 --output-version=22 --run %s | FileCheck %s

// CHECK: dense<[156, 56]> : tensor<2xui8>
!q = !quant.uniform<u8:f32, 0.5:128>
func.func @main() -> tensor<2x!q> {
  %x = "tosa.const"() <{values = dense<[100, -56]> : tensor<2xi8>}> : () -> tensor<2x!q>
  %z = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.negate %x, %z, %z : (tensor<2x!q>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x!q>
  return %0 : tensor<2x!q>
}

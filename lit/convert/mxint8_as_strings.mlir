// RUN: tosa-opt --output-version=22 --check-equivalence %s | FileCheck %s

// Before LLVM 24, this type's data can only be strings.

// CHECK: dense<["0x01", "0xFE"]> : tensor<2x!tosa.mxint8>
func.func @main() -> tensor<2x!tosa.mxint8> {
  %0 = tosa.const values(dense<tensor<2x!tosa.mxint8> : [1 : i8, -2 : i8]>) : () -> tensor<2x!tosa.mxint8>
  return %0 : tensor<2x!tosa.mxint8>
}

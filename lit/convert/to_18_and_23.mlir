// RUN: tosa-opt --output-version=18 %s | FileCheck --check-prefix=V18 %s
// RUN: tosa-opt --output-version=18 %s | tosa-opt | FileCheck --check-prefix=V18 %s
// RUN: tosa-opt --output-version=23 %s | FileCheck --check-prefix=V23 %s
// RUN: tosa-opt --output-version=23 %s | tosa-opt | FileCheck --check-prefix=V23 %s

// LLVM 18 has the custom form with LLVM 17's `div`, and 23 has a byte for each `i1` in 22's syntax.

// V18: dense<"0x499224
// V18: tosa.div %arg0, %arg0
// V23: dense<"0x010000010000
// V23: tosa.intdiv %arg0, %arg0
// V23: tosa.reverse %{{.*}} {axis = 0 : i32}
func.func @main(%x: tensor<2xi32>) -> (tensor<104xi1>, tensor<2xi32>) {
  %mask = tosa.const values(dense<[true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false]> : tensor<104xi1>) : () -> tensor<104xi1>
  %q = tosa.intdiv %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r = tosa.reverse %q axis(0) : (tensor<2xi32>) -> tensor<2xi32>
  return %mask, %r : tensor<104xi1>, tensor<2xi32>
}

// An error names what keeps the floats in the model, and the setting that helps.
// RUN: not tosa-opt --target=ethos-u85 -o %t %s 2>&1 | FileCheck %s --check-prefixes=EXACT,CHECK
// RUN: not tosa-opt --target=ethos-u85 --fast-math --strict-float -o %t %s 2>&1 | FileCheck %s --check-prefixes=STRICT,CHECK
// RUN: not tosa-opt --target=ethos-u85 --fast-math -o %t %s 2>&1 | FileCheck %s --implicit-check-not=error:

// EXACT: error: tosa.cast: it quantizes the result of float ops, which the target lacks
// EXACT: note: --fast-math turns them into integer ops, which may differ by 1
// STRICT: note: integer ops may differ from them by 1, and floats are strict
// CHECK: error: tosa.erf: the target lacks floats, and no known integer form of this op is right to within 1
func.func @main(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = tosa.cast %x : (tensor<4xi8>) -> tensor<4xf32>
  %1 = "tosa.const"() <{values = dense<0.05> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %4 = tosa.cast %y : (tensor<4xi8>) -> tensor<4xf32>
  %5 = tosa.mul %4, %1, %2 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %6 = tosa.add %3, %5 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %7 = "tosa.const"() <{values = dense<10.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %8 = tosa.mul %6, %7, %2 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %9 = tosa.cast %8 : (tensor<4xf32>) -> tensor<4xi8>
  %10 = tosa.sub %3, %5 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %11 = tosa.erf %10 : (tensor<4xf32>) -> tensor<4xf32>
  %12 = "tosa.const"() <{values = dense<100.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %13 = tosa.mul %11, %12, %2 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %14 = tosa.cast %13 : (tensor<4xf32>) -> tensor<4xi8>
  return %9, %14 : tensor<4xi8>, tensor<4xi8>
}

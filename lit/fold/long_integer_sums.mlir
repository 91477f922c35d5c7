// The largest terms of an i8 product, 255 * 255, fit an i32 sum 33,025 times.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @fits
// CHECK: dense<2130674175>
func.func @fits() -> tensor<1x1x1xi32> {
  %a = "tosa.const"() <{values = dense<127> : tensor<1x1x32767xi8>}> : () -> tensor<1x1x32767xi8>
  %b = "tosa.const"() <{values = dense<127> : tensor<1x32767x1xi8>}> : () -> tensor<1x32767x1xi8>
  %zp = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %zp, %zp : (tensor<1x1x32767xi8>, tensor<1x32767x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

// CHECK-LABEL: @overflows
// CHECK: tosa.matmul
func.func @overflows() -> tensor<1x1x1xi32> {
  %a = "tosa.const"() <{values = dense<127> : tensor<1x1x33026xi8>}> : () -> tensor<1x1x33026xi8>
  %b = "tosa.const"() <{values = dense<127> : tensor<1x33026x1xi8>}> : () -> tensor<1x33026x1xi8>
  %zp = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %zp, %zp : (tensor<1x1x33026xi8>, tensor<1x33026x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

// The target must have the profile and the extensions for each op and its types.
// RUN: not tosa-opt --split-input-file --input-version=22 --tosa-validate='profile=pro_int strict-op-spec-alignment' %s 2>&1 | FileCheck %s

func.func @f(%a: tensor<2xbf16>) {
  // CHECK: error: {{.*}}needs the profile pro_fp and the extension bf16 for bf16
  %0 = tosa.exp %a : (tensor<2xbf16>) -> tensor<2xbf16>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // CHECK: error: {{.*}}no profile or extension has it for i8
  %0 = tosa.add %a, %a : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xf64>) {
  // CHECK: error: {{.*}}an element type of TOSA 1.0, found f64
  %0 = tosa.abs %a : (tensor<2xf64>) -> tensor<2xf64>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  %m = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %s = "tosa.const"() {values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  %i = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %o = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  // CHECK: error: {{.*}}needs the extension doubleround
  %0 = tosa.rescale %a, %m, %s, %i, %o {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

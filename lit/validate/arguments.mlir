// Strict validation also checks the specification's demands on arguments.
// RUN: not tosa-opt --split-input-file --input-version=22 --tosa-validate=strict-op-spec-alignment %s 2>&1 | FileCheck %s

func.func @f(%a: tensor<2xi32>, %s: tensor<1xi8>) {
  // CHECK: error: {{.*}}operand 2 must be a constant
  %0 = tosa.mul %a, %a, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  %s = "tosa.const"() {values = dense<70> : tensor<1xi8>} : () -> tensor<1xi8>
  // CHECK: error: {{.*}}from 0 to 63, found 70
  %0 = tosa.mul %a, %a, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %t = "tosa.const"() {values = dense<0> : tensor<16xi8>} : () -> tensor<16xi8>
  // CHECK: error: {{.*}}256 entries, found 16
  %0 = tosa.table %a, %t : (tensor<2xi8>, tensor<16xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  %m = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %s = "tosa.const"() {values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  %i = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %o = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  // CHECK: error: {{.*}}at most 16 bits
  %0 = tosa.rescale %a, %m, %s, %i, %o {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<1x4x1xf32>, %u: tensor<1x2x1xf32>) {
  %i = "tosa.const"() {values = dense<1> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  // CHECK: error: {{.*}}batch 0 must differ, found 1 twice
  %0 = tosa.scatter %a, %i, %u : (tensor<1x4x1xf32>, tensor<1x2xi32>, tensor<1x2x1xf32>) -> tensor<1x4x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>) {
  %s = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[-3, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: error: {{.*}}an offset must be from -1 to 15
  %0 = tosa.resize %a, %s, %o, %b {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x4x1xf32>
  return
}

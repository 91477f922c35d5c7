// Operands and results have the types that the op table gives them.
// RUN: not tosa-opt --split-input-file --input-version=22 %s 2>&1 | FileCheck %s

func.func @f(%a: tensor<2xi8>) {
  // CHECK: error: {{.*}}operand 0 must be a tensor of i1
  %0 = tosa.logical_not %a : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<0xf32>) {
  // CHECK: error: {{.*}}must have no size of 0
  %0 = tosa.abs %a : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>, %i: tensor<1x2xi32>) {
  // CHECK: error: {{.*}}with rank 3, found
  %0 = tosa.gather %a, %i : (tensor<2x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %s: tensor<2xi8>) {
  // CHECK: error: {{.*}}`shift` must be a tensor of i8 with the shape [1]
  %0 = tosa.mul %a, %a, %s : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %s: !tosa.shape<1>) {
  // CHECK: error: {{.*}}must come from a shape op
  %0 = tosa.reshape %a, %s : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  // CHECK: error: {{.*}}one element type, found f32 and f16
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // CHECK: error: {{.*}}must have the result's elements
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.25>>
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %s: tensor<1xi8>) {
  // CHECK: error: {{.*}}must be as wide as i32
  %0 = tosa.mul %a, %a, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi16>
  return
}

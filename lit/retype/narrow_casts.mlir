// Unless mlir-opt is emulated, a cast into the wide type narrows only if the narrow type holds all of its input type.
// RUN: tosa-opt --emulate=22 --split-input-file --tosa-narrow-i64-to-i32 --tosa-narrow-f64-to-f32 %s -o %t
// RUN: not tosa-opt --split-input-file --tosa-narrow-i64-to-i32 --tosa-narrow-f64-to-f32 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:

func.func @integer(%x: tensor<2xi32>) -> tensor<2xi64> {
  %0 = tosa.cast %x : (tensor<2xi32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

// CHECK: [[@LINE+2]]:8: error: tosa.cast: cannot be narrowed safely
func.func @float(%x: tensor<2xf16>) -> tensor<2xi64> {
  %0 = tosa.cast %x : (tensor<2xf16>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

// CHECK: [[@LINE+2]]:8: error: tosa.cast: cannot be narrowed safely
func.func @unsigned(%x: tensor<2xui32>) -> tensor<2xi64> {
  %0 = tosa.cast %x : (tensor<2xui32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

// CHECK: [[@LINE+2]]:8: error: tosa.cast: cannot be narrowed safely
func.func @wider(%x: tensor<2xi48>) -> tensor<2xi64> {
  %0 = tosa.cast %x : (tensor<2xi48>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

func.func @few_digits(%x: tensor<2xi16>) -> tensor<2xf64> {
  %0 = tosa.cast %x : (tensor<2xi16>) -> tensor<2xf64>
  return %0 : tensor<2xf64>
}

// -----

// CHECK: [[@LINE+2]]:8: error: tosa.cast: cannot be narrowed safely
func.func @many_digits(%x: tensor<2xi32>) -> tensor<2xf64> {
  %0 = tosa.cast %x : (tensor<2xi32>) -> tensor<2xf64>
  return %0 : tensor<2xf64>
}

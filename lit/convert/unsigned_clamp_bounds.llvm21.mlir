// Bounds in the lower half of the range mean the same, signed or not. Others do not leave LLVM 21.
// RUN: tosa-opt --input-version=21 --output-version=22 --split-input-file --verify-diagnostics=lines %s | FileCheck %s

!q = !quant.uniform<u8:f32, 0.5:0>
// CHECK: max_val = 100 : ui8, min_val = 10 : ui8
func.func @low(%x: tensor<4x!q>) -> tensor<4x!q> {
  %0 = tosa.clamp %x {min_val = 10 : i8, max_val = 100 : i8} : (tensor<4x!q>) -> tensor<4x!q>
  return %0 : tensor<4x!q>
}

// -----

!q = !quant.uniform<u8:f32, 0.5:0>
func.func @negative(%x: tensor<4x!q>) -> tensor<4x!q> {
  // expected-error@+1 {{}}
  %0 = tosa.clamp %x {min_val = -5 : i8, max_val = 100 : i8} : (tensor<4x!q>) -> tensor<4x!q>
  return %0 : tensor<4x!q>
}

// Each op that cannot be lowered is an error at that op.
// RUN: not tosa-opt --tosa-to-linalg %s 2>&1 | FileCheck %s

!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func @main(%u: tensor<*xf32>, %q: !q, %i: tensor<2xi32>, %m: tensor<2x2xf32>) {
  // CHECK: :7:8: error: tosa.abs: cannot be lowered: expected ranked tensors, found tensor<*xf32>
  %0 = tosa.abs %u : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: :9:8: error: tosa.abs: cannot be lowered: expected integers or floats
  %1 = tosa.abs %q : (!q) -> !q
  // CHECK: :11:8: error: tosa.exp: cannot be lowered: it is not defined on i32
  %2 = tosa.exp %i : (tensor<2xi32>) -> tensor<2xi32>
  // CHECK: :13:8: error: tosa.transpose: cannot be lowered: another pass has to lower it
  %3 = tosa.transpose %m {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  // CHECK: note: --tosa-to-linalg-named lowers it, and must run first
  // CHECK: :16:8: error: tosa.custom: cannot be lowered
  %4 = tosa.custom %m {operator_name = "a", domain_name = "b", implementation_attrs = ""} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

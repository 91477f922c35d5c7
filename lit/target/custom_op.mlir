// TARGET: iree mend-or-name
// TARGET: ethos-u mend-or-name
// RUN: not tosa-opt --target=ethos-u --emit-text %s 2>&1 | FileCheck %s
// RUN: not tosa-opt --target=ml-sdk --emit-text %s 2>&1 | FileCheck %s --check-prefix=SDK
// RUN: not tosa-opt --target=iree %s 2>&1 | FileCheck %s --check-prefix=IREE
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s 2>&1 | FileCheck %s --check-prefix=ARM

// No consumer knows this op.
// IREE: error: tosa.custom: IREE has no custom ops
// ARM: warning: tosa.custom: the reference model runs a custom op only if
// CHECK: error: tosa.custom: Vela has no custom ops
// SDK: error: tosa.custom: the model converter knows only
func.func @main(%a: tensor<4xi32>) -> (tensor<4xi32>) {
  %0 = tosa.custom %a {operator_name = "foo", domain_name = "bar", implementation_attrs = ""} : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

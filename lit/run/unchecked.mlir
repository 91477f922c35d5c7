// --check-equivalence does not report success for a function that it cannot evaluate.
// RUN: not tosa-opt --check-equivalence --cse %s 2>&1 | FileCheck %s

// CHECK: error: tosa.custom: it has no kernel
// CHECK: so @main could not be evaluated, and is not checked
func.func @main(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.custom %a0 {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

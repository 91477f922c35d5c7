// From LLVM 22 on a variable is a symbol of the module, and from 21 on its shape is kept apart.
// RUN: tosa-opt --output-version=22 --mlir-print-op-generic %s | FileCheck %s

// CHECK: "tosa.variable"() <{initial_value = dense<1> : tensor<2xi32>, sym_name = "v", type = i32, var_shape = dense<2> : tensor<1xindex>}>
// CHECK-NEXT: "func.func"
// CHECK-NEXT: "tosa.variable_read"() <{name = "v"}>
func.func @read() -> tensor<2xi32> {
  tosa.variable @v = dense<1> : tensor<2xi32>
  %0 = tosa.variable.read @v : tensor<2xi32>
  return %0 : tensor<2xi32>
}

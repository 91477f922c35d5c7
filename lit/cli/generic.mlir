// Generic form shows the module, the function and default attributes.
// RUN: tosa-opt --mlir-print-op-generic %s | FileCheck %s

// CHECK: "builtin.module"() ({
// CHECK-NEXT: "func.func"() <{function_type = (tensor<f32>) -> tensor<f32>, sym_name = "main"}> ({
// CHECK-NEXT: ^bb0(%arg0: tensor<f32>):
// CHECK-NEXT: %0 = "tosa.maximum"(%arg0, %arg0) <{nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: "func.return"(%0) : (tensor<f32>) -> ()
// CHECK-NEXT: }) : () -> ()
// CHECK-NEXT: }) : () -> ()
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = tosa.maximum %x, %x : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

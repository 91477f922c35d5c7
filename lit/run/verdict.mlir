// A check that passes says so, and its figure is in the unit of the tolerance.
// RUN: tosa-opt --tosa-extract=to=a %s --compare %s 2>&1 | FileCheck %s
// RUN: not tosa-opt --tosa-extract=to=a %s --compare %s --tolerance=1e-5 2>&1 | FileCheck %s --check-prefix=STRICT --implicit-check-not=equal

// CHECK: @main result 0: largest difference 3.052e-5 (relative tolerance 1e-4)
// CHECK-NEXT: equal on 1 set of arguments
// STRICT: result 0 of @main differs by up to 6.400e1, or 3.052e-5 of its size (relative tolerance 1e-5)
func.func @main() -> tensor<f32> {
  %a = "tosa.const"() <{values = dense<1048576.0> : tensor<f32>}> : () -> tensor<f32>
  %b = "tosa.const"() <{values = dense<1048640.0> : tensor<f32>}> : () -> tensor<f32>
  return %b : tensor<f32>
}

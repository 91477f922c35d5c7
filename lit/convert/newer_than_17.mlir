// LLVM 17 can express neither of these, so it is not the detected release, and no target.
// RUN: tosa-opt --split-input-file %s | FileCheck %s
// RUN: tosa-opt --output-version=17 --split-input-file --verify-diagnostics=lines %s

// CHECK: tosa.abs %
func.func @compare(%a: f32, %t: tensor<f32>) -> (i1, tensor<f32>) {
  // expected-error@+1 {{}}
  %0 = arith.cmpf olt, %a, %a fastmath<fast> : f32
  %1 = "tosa.abs"(%t) : (tensor<f32>) -> tensor<f32>
  return %0, %1 : i1, tensor<f32>
}

// -----

func.func @splat(%a: f32, %n: index) -> tensor<?xf32> {
  // expected-error@+1 {{}}
  %0 = tensor.splat %a[%n] : tensor<?xf32>
  return %0 : tensor<?xf32>
}

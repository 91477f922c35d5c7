// `test-convergence` fails if the last iteration still changed something.
// RUN: not tosa-opt '--canonicalize=test-convergence max-iterations=1' %s 2>&1 | FileCheck %s
// RUN: tosa-opt --canonicalize=max-iterations=1 %s 2>&1 | FileCheck %s --check-prefix=WARNING

// CHECK: error: {{.*}}still changes after 1 iteration
// WARNING: warning: {{.*}}still changes after 1 iteration
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

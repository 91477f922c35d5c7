// mlir-opt repeats a fault in an op's custom form at the next op. Our one error stands for both.
// RUN: tosa-opt --emulate=21 --verify-diagnostics %s

func.func @too_few() {
  // expected-error@+1 {{the first error}}
  tosa.variable @pair = dense<[1.0]> : tensor<2xf32>
  // expected-error@+1 {{custom op 'tosa.variable' has the second}}
  return
}

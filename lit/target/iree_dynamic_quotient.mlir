// RUN: tosa-opt --target=iree --verify-diagnostics %s

// IREE also divides in the lanes of its last vector that lie beyond the tensor.
func.func @main(%a: tensor<?xi64>, %b: tensor<?xi64>) -> tensor<?xi64> {
  // expected-error@+1 {{IREE crashes for some of the sizes that this divisor may have}}
  %0 = tosa.intdiv %a, %b : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  return %0 : tensor<?xi64>
}

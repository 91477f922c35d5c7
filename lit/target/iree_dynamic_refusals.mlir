// RUN: tosa-opt --target=iree --split-input-file --verify-diagnostics %s

// IREE also divides in the lanes of its last vector that lie beyond the tensor.
func.func @main(%a: tensor<?xi64>, %b: tensor<?xi64>) -> tensor<?xi64> {
  // expected-error@+1 {{IREE crashes for some of the sizes that this divisor may have}}
  %0 = tosa.intdiv %a, %b : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  return %0 : tensor<?xi64>
}

// -----

func.func @main(%a: tensor<?x5x4xf32>, %i: tensor<?x2xi32>, %b: tensor<?x2x4xf32>) -> tensor<?x5x4xf32> {
  // expected-error@+1 {{IREE cannot scatter several rows of several batches into a dynamic size}}
  %0 = tosa.scatter %a, %i, %b : (tensor<?x5x4xf32>, tensor<?x2xi32>, tensor<?x2x4xf32>) -> tensor<?x5x4xf32>
  return %0 : tensor<?x5x4xf32>
}

// -----

// With one row, it can.
func.func @main(%a: tensor<?x?x4xf32>, %i: tensor<?x1xi32>, %b: tensor<?x1x4xf32>) -> tensor<?x?x4xf32> {
  %0 = tosa.scatter %a, %i, %b : (tensor<?x?x4xf32>, tensor<?x1xi32>, tensor<?x1x4xf32>) -> tensor<?x?x4xf32>
  return %0 : tensor<?x?x4xf32>
}

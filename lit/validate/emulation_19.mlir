// Under emulation a file from before TOSA 1.0 gets the checks of its own release.
// RUN: tosa-opt --emulate=19 --split-input-file --verify-diagnostics --tosa-validate %s

func.func @computed_weight(%x: tensor<1x2xf32>, %w: tensor<3x2xf32>) -> tensor<1x3xf32> {
  %bias = "tosa.const"() <{value = dense<1.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  // expected-error@+1 {{its weight must be a constant}}
  %0 = tosa.fully_connected %x, %w, %bias : (tensor<1x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// -----

func.func @variable_of_any_type() {
  tosa.variable @count = dense<0> : tensor<2xi32>
  %0 = tosa.variable.read @count : tensor<2xi32>
  // expected-error@+1 {{@count is a tensor<2xi32>}}
  %1 = tosa.variable.read @count : tensor<3xi32>
  return
}

// -----

func.func @large_imaginary_part(%a: tensor<1x4x4xf32>, %b: tensor<1x4x16384xf32>) {
  // expected-error@+1 {{level 8k limits a window's size}}
  %0, %1 = tosa.fft2d %a, %b {inverse = false} : (tensor<1x4x4xf32>, tensor<1x4x16384xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  return
}

// What no step can mend is an error at its op.
// RUN: tosa-opt --input-version=22 --split-input-file --verify-diagnostics --target=ethos-u --emit-text %s

func.func @floats(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error@+1 {{needs the profile pro_fp}}
  %0 = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @large_constant(%x: tensor<1xi64>) -> tensor<1xi64> {
  // expected-error@+1 {{i32 cannot hold 5000000000}}
  %c = "tosa.const"() <{values = dense<5000000000> : tensor<1xi64>}> : () -> tensor<1xi64>
  %0 = tosa.add %x, %c : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  return %0 : tensor<1xi64>
}

// -----

func.func @dynamic_width(%x: tensor<1x?xi32>) -> tensor<1x?xi32> {
  // expected-error@+1 {{needs every size to be known}}
  %0 = tosa.abs %x : (tensor<1x?xi32>) -> tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}

// -----

func.func @recursive(%x: tensor<1xi32>) -> tensor<1xi32> {
  // expected-error@+1 {{cannot be inlined}}
  %0 = call @recursive(%x) : (tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// -----

func.func @fixed_point(%x: tensor<1xi64>) -> tensor<1xi64> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %places = "tosa.const"() <{values = dense<31> : tensor<1xi64>}> : () -> tensor<1xi64>
  // expected-error@+1 {{its result may need 63 bits}}
  %0 = tosa.mul %x, %x, %shift : (tensor<1xi64>, tensor<1xi64>, tensor<1xi8>) -> tensor<1xi64>
  %1 = tosa.arithmetic_right_shift %0, %places {round = false} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  return %1 : tensor<1xi64>
}

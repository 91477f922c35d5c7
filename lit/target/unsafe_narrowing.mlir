// What rounding to f32 could change by more than a rounding is refused, at the op where it would.
// RUN: tosa-opt --input-version=22 --target=iree --split-input-file --verify-diagnostics %s

// 90 * 0.7 is just below 63 in f64, and 63 in f32.
func.func @floor(%x: tensor<3xi16>) -> (tensor<3xi32>) {
  %0 = tosa.cast %x : (tensor<3xi16>) -> tensor<3xf64>
  %1 = "tosa.const"() <{values = dense<0.7> : tensor<1xf64>}> : () -> tensor<1xf64>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<3xf64>, tensor<1xf64>, tensor<1xi8>) -> tensor<3xf64>
  // expected-error @+1 {{which is a whole number}}
  %4 = tosa.floor %3 : (tensor<3xf64>) -> tensor<3xf64>
  %5 = tosa.cast %4 : (tensor<3xf64>) -> tensor<3xf32>
  %6 = tosa.cast %5 : (tensor<3xf32>) -> tensor<3xi32>
  return %6 : tensor<3xi32>
}

// -----

// A cast to f32 does not hide the rounding from the comparison after it.
func.func @compared_as_f32(%x: tensor<2xf32>) -> (tensor<2xi1>) {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = "tosa.const"() <{values = dense<1.0e9> : tensor<1xf64>}> : () -> tensor<1xf64>
  %2 = tosa.add %0, %1 : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  %3 = tosa.sub %2, %1 : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  // expected-error @+1 {{a truth value is computed from its result}}
  %4 = tosa.cast %3 : (tensor<2xf64>) -> tensor<2xf32>
  %5 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %6 = tosa.greater %4, %5 : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xi1>
  return %6 : tensor<2xi1>
}

// -----

// sigmoid(-120) is 0 in f32.
func.func @log_of_underflow(%x: tensor<2xf32>) -> (tensor<2xf32>) {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = tosa.sigmoid %0 : (tensor<2xf64>) -> tensor<2xf64>
  // expected-error @+1 {{may round to zero}}
  %2 = tosa.log %1 : (tensor<2xf64>) -> tensor<2xf64>
  %3 = tosa.cast %2 : (tensor<2xf64>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// -----

func.func @root_of_underflow(%x: tensor<2xf32>) -> (tensor<2xf32>) {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %0, %0, %1 : (tensor<2xf64>, tensor<2xf64>, tensor<1xi8>) -> tensor<2xf64>
  // expected-error @+1 {{may round to zero}}
  %3 = tosa.rsqrt %2 : (tensor<2xf64>) -> tensor<2xf64>
  %4 = tosa.cast %3 : (tensor<2xf64>) -> tensor<2xf32>
  return %4 : tensor<2xf32>
}

// -----

func.func @product_overflows(%x: tensor<1x1x2xf32>) -> (tensor<1x1x1xf32>) {
  %0 = tosa.cast %x : (tensor<1x1x2xf32>) -> tensor<1x1x2xf64>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf64>}> : () -> tensor<1xf64>
  %2 = "tosa.const"() <{values = dense<[[[1.0e36],[2.0e36]]]> : tensor<1x2x1xf64>}> : () -> tensor<1x2x1xf64>
  // expected-error @+1 {{may overflow f32}}
  %3 = tosa.matmul %0, %2, %1, %1 : (tensor<1x1x2xf64>, tensor<1x2x1xf64>, tensor<1xf64>, tensor<1xf64>) -> tensor<1x1x1xf64>
  %4 = tosa.log %3 : (tensor<1x1x1xf64>) -> tensor<1x1x1xf64>
  %5 = tosa.cast %4 : (tensor<1x1x1xf64>) -> tensor<1x1x1xf32>
  return %5 : tensor<1x1x1xf32>
}

// -----

// A float of any size may become this integer.
func.func @integer_from_float(%x: tensor<1xf32>) -> (tensor<1xi32>) {
  %0 = tosa.cast %x : (tensor<1xf32>) -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = tosa.intdiv %0, %1 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  // expected-error @+1 {{cannot hold every integer}}
  %3 = tosa.cast %2 : (tensor<1xi32>) -> tensor<1xf64>
  %4 = tosa.abs %3 : (tensor<1xf64>) -> tensor<1xf64>
  %5 = tosa.cast %4 : (tensor<1xf64>) -> tensor<1xi32>
  return %5 : tensor<1xi32>
}

// -----

// A cast from floats saturates, so the low bits of the index are not kept.
func.func @index_from_floats(%a: tensor<1x1xf32>, %b: tensor<1x1xf32>) -> (tensor<1x1x1xi32>) {
  // expected-error @+1 {{may need 64 bits}}
  %0 = tosa.cast %a : (tensor<1x1xf32>) -> tensor<1x1xi64>
  %1 = tosa.cast %b : (tensor<1x1xf32>) -> tensor<1x1xi64>
  %2 = tosa.sub %0, %1 : (tensor<1x1xi64>, tensor<1x1xi64>) -> tensor<1x1xi64>
  %3 = "tosa.const"() <{values = dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>}> : () -> tensor<1x3x1xi32>
  %4 = tosa.cast %2 : (tensor<1x1xi64>) -> tensor<1x1xi32>
  %5 = tosa.gather %3, %4 : (tensor<1x3x1xi32>, tensor<1x1xi32>) -> tensor<1x1x1xi32>
  return %5 : tensor<1x1x1xi32>
}

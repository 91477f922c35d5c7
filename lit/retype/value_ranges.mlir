// i64 narrows where every value fits for any argument of the new signature, or ends only as an index.
// RUN: tosa-opt --input-version=22 --split-input-file --verify-diagnostics --tosa-narrow-i64-to-i32=convert-function-boundaries %s | FileCheck %s --implicit-check-not=i64

// CHECK: @small_sums(
func.func @small_sums(%x: tensor<1x2xi16>) -> tensor<1x1xi64> {
  %0 = tosa.cast %x : (tensor<1x2xi16>) -> tensor<1x2xi64>
  %1 = "tosa.const"() <{values = dense<1000> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<1x2xi64>, tensor<1x1xi64>, tensor<1xi8>) -> tensor<1x2xi64>
  %4 = tosa.reduce_sum %3 {axis = 1 : i32} : (tensor<1x2xi64>) -> tensor<1x1xi64>
  return %4 : tensor<1x1xi64>
}

// -----

// CHECK: @counted_bools(
func.func @counted_bools(%x: tensor<1x2xi1>) -> tensor<1x2xi64> {
  %0 = tosa.cast %x : (tensor<1x2xi1>) -> tensor<1x2xi64>
  %1 = "tosa.const"() <{values = dense<1> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  %2 = tosa.sub %0, %1 : (tensor<1x2xi64>, tensor<1x1xi64>) -> tensor<1x2xi64>
  return %2 : tensor<1x2xi64>
}

// -----

// CHECK: @bounded_float(
func.func @bounded_float(%x: tensor<1x2xf32>) -> tensor<1x2xi64> {
  %0 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 255.0 : f32} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %1 = tosa.cast %0 : (tensor<1x2xf32>) -> tensor<1x2xi64>
  return %1 : tensor<1x2xi64>
}

// -----

// CHECK: @remainder(
func.func @remainder(%x: tensor<1x2xi64>) -> tensor<1x2xi64> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  %1 = tosa.intdiv %x, %0 : (tensor<1x2xi64>, tensor<1x1xi64>) -> tensor<1x2xi64>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %1, %0, %2 : (tensor<1x2xi64>, tensor<1x1xi64>, tensor<1xi8>) -> tensor<1x2xi64>
  %4 = tosa.sub %x, %3 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
  return %4 : tensor<1x2xi64>
}

// -----

// CHECK: @no_upper_bound(
func.func @no_upper_bound(%x: tensor<1x2xi64>) -> tensor<1x2xi64> {
  %0 = tosa.clamp %x {min_val = 0 : i64, max_val = 9223372036854775807 : i64} : (tensor<1x2xi64>) -> tensor<1x2xi64>
  %1 = "tosa.const"() <{values = dense<9223372036854775807> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  %2 = tosa.minimum %0, %1 : (tensor<1x2xi64>, tensor<1x1xi64>) -> tensor<1x2xi64>
  return %2 : tensor<1x2xi64>
}

// -----

// The sum may not fit, but then it is no valid index either.
// CHECK: @index(
func.func @index(%x: tensor<1x2xi64>, %table: tensor<1x9x1xf32>) -> tensor<1x2x1xf32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  %1 = tosa.greater %0, %x : (tensor<1x1xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
  %2 = "tosa.const"() <{values = dense<9> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  %3 = tosa.add %x, %2 : (tensor<1x2xi64>, tensor<1x1xi64>) -> tensor<1x2xi64>
  %4 = tosa.select %1, %3, %x : (tensor<1x2xi1>, tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
  %5 = tosa.cast %4 : (tensor<1x2xi64>) -> tensor<1x2xi32>
  %6 = tosa.gather %table, %5 : (tensor<1x9x1xf32>, tensor<1x2xi32>) -> tensor<1x2x1xf32>
  return %6 : tensor<1x2x1xf32>
}

// -----

// A division reads the high bits.
func.func @hashed_index(%x: tensor<1x2xi64>, %table: tensor<1x9x1xf32>) -> tensor<1x2x1xf32> {
  %0 = "tosa.const"() <{values = dense<1000003> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@+1 {{its result may need 52 bits}}
  %2 = tosa.mul %x, %0, %1 : (tensor<1x2xi64>, tensor<1x1xi64>, tensor<1xi8>) -> tensor<1x2xi64>
  %3 = "tosa.const"() <{values = dense<1073741824> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  %4 = tosa.intdiv %2, %3 : (tensor<1x2xi64>, tensor<1x1xi64>) -> tensor<1x2xi64>
  %5 = tosa.cast %4 : (tensor<1x2xi64>) -> tensor<1x2xi32>
  %6 = tosa.gather %table, %5 : (tensor<1x9x1xf32>, tensor<1x2xi32>) -> tensor<1x2x1xf32>
  return %6 : tensor<1x2x1xf32>
}

// -----

func.func @sum_of_arguments(%x: tensor<1x2xi64>) -> tensor<1x2xi64> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  // expected-error@+1 {{its result may need 33 bits}}
  %1 = tosa.add %x, %0 : (tensor<1x2xi64>, tensor<1x1xi64>) -> tensor<1x2xi64>
  return %1 : tensor<1x2xi64>
}

// -----

// The lowest i32 has no negative.
func.func @negation(%x: tensor<1x2xi64>) -> tensor<1x2xi64> {
  // expected-error@+1 {{its result may need 33 bits}}
  %0 = tosa.abs %x : (tensor<1x2xi64>) -> tensor<1x2xi64>
  return %0 : tensor<1x2xi64>
}

// -----

func.func @shift_of_negative(%x: tensor<1x2xi64>) -> tensor<1x2xi64> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
  // expected-error@+1 {{gives another result on 32 bits}}
  %1 = tosa.logical_right_shift %x, %0 : (tensor<1x2xi64>, tensor<1x1xi64>) -> tensor<1x2xi64>
  return %1 : tensor<1x2xi64>
}

// -----

func.func @lifting_bound(%x: tensor<1x2xi64>) -> tensor<1x2xi64> {
  // expected-error@+1 {{i32 cannot hold}}
  %0 = tosa.clamp %x {min_val = 5000000000 : i64, max_val = 6000000000 : i64} : (tensor<1x2xi64>) -> tensor<1x2xi64>
  return %0 : tensor<1x2xi64>
}

// -----

// The body runs only while the counter is below the limit.
// CHECK: @counter(
func.func @counter(%start: tensor<i64>, %limit: tensor<i64>) -> tensor<i64> {
  %one = "tosa.const"() <{values = dense<1> : tensor<i64>}> : () -> tensor<i64>
  %0 = tosa.while_loop (%i = %start) : (tensor<i64>) -> tensor<i64> {
    %1 = tosa.greater %limit, %i : (tensor<i64>, tensor<i64>) -> tensor<i1>
    tosa.yield %1 : tensor<i1>
  } do {
  ^bb0(%i: tensor<i64>):
    %1 = tosa.add %i, %one : (tensor<i64>, tensor<i64>) -> tensor<i64>
    tosa.yield %1 : tensor<i64>
  }
  return %0 : tensor<i64>
}

// The whole file has one release, and a chunk that does not parse casts no vote.
// RUN: tosa-opt --split-input-file --verify-diagnostics=lines %s | FileCheck %s

// CHECK: %0 = tosa.abs %arg0
func.func @alone_it_would_be_17(%x: tensor<f32>) {
  %0 = "tosa.abs"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @broken(%x: tensor<i32>) {
  %0 = "tosa.div"(%x, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  // expected-error @+1 {{not a type}}
  "other.op"() : () -> nonsense
}

// -----

// CHECK: tosa.intdiv
func.func @marker(%x: tensor<i32>) {
  %0 = "tosa.intdiv"(%x, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return
}

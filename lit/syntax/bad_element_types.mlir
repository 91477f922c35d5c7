// Each container takes only some types as its elements.
// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{tuple<i32> cannot be the element of a tensor}}
func.func private @f(tensor<2xtuple<i32>>)
// -----
// expected-error @+1 {{none cannot be the element of a tensor}}
func.func private @f(tensor<2xnone>)
// -----
// expected-error @+1 {{memref<f32> cannot be the element of a tensor}}
func.func private @f(tensor<2xmemref<f32>>)
// -----
// expected-error @+1 {{a vector cannot have these dimensions}}
func.func private @f(vector<0xf32>)

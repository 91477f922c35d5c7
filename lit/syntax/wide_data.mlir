// Data of types that we do not compute with is kept token by token.
// RUN: tosa-opt --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: d.wide = dense<{{\[}}[1, -2], [3, 4]]> : tensor<2x2xi128>
func.func private @comments() attributes {d.wide = dense<[[1,-2], // a > b
  [3,   4]] // last
> : tensor<2x2xi128>}

// -----

// expected-error @+1 {{expected a number, found `two`}}
func.func private @word() attributes {d.wide = dense<[1, two]> : tensor<2xi128>}

// -----

// expected-error @+1 {{expected `,`}}
func.func private @no_comma() attributes {d.wide = dense<[1 2]> : tensor<2xi128>}

// -----

// expected-error @+1 {{the data has the shape [3], but its type has [2]}}
func.func private @too_long() attributes {d.wide = dense<[1, 2, 3]> : tensor<2xi128>}

// -----

// expected-error @+1 {{is a float, but the type is i128}}
func.func private @float() attributes {d.wide = 1.5 : i128}

// -----

// CHECK: d.a = -7 : i128, d.b = dense<[(1.0,-2.0)]> : tensor<1xcomplex<f80>>, d.c = sparse<{{\[}}[0]], [5]> : tensor<4xi128>
func.func private @other_forms() attributes {d.a = - // sign
  7 : i128, d.b = dense<[(1.0, -2.0)]> : tensor<1xcomplex<f80>>, d.c = sparse<[[0]],[5]> : tensor<4xi128>}

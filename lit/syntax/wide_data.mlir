// Data of types that we do not compute with is kept token by token.
// RUN: tosa-opt --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: d.wide = dense<{{\[}}[1, -2], [3, 4]]> : tensor<2x2xi128>
func.func private @comments() attributes {d.wide = dense<[[1,-2], // a > b
  [3,   4]] // last
> : tensor<2x2xi128>}

// -----

// expected-error @+1 {{expected a number or a string}}
func.func private @word() attributes {d.wide = dense<[1, two]> : tensor<2xi128>}

// -----

// expected-error @+1 {{expected `,`}}
func.func private @no_comma() attributes {d.wide = dense<[1 2]> : tensor<2xi128>}

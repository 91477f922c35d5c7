// These formats have no sign, so a negative number is an error wherever it stands.
// RUN: tosa-opt --input-version=22 --split-input-file --verify-diagnostics=lines %s

// expected-error@+1 {{}}
"x.y"() {a = -1.0 : f8E8M0FNU} : () -> ()

// -----

// expected-error@+1 {{}}
"x.y"() {a = dense<[2.0, -1.0]> : tensor<2xf8E8M0FNU>} : () -> ()

// -----

// expected-error@+1 {{}}
"x.y"() {a = array<f8E8M0FNU: -4.0>} : () -> ()

// -----

"x.y"() {a = dense<[2.0, 1.0]> : tensor<2xf8E8M0FNU>} : () -> ()

// -----

// expected-error@+1 {{}}
"x.y"() {a = -1.0 : f8E5M3FNU} : () -> ()

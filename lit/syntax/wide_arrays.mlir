// An array holds any number that fills whole bytes.
// RUN: tosa-opt --input-version=22 --split-input-file --verify-diagnostics=lines %s | FileCheck %s

// CHECK: array<i128: 1, 2>
"x.y"() {a = array<i128: 1, 2>} : () -> ()

// -----

// expected-error@+1 {{}}
"x.y"() {a = array<tf32: 1.0>} : () -> ()

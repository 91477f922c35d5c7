// Another tool's wording fails, unless only the lines are compared.
// RUN: not tosa-opt --verify-diagnostics %s 2>&1 | FileCheck %s
// RUN: tosa-opt --verify-diagnostics=lines %s

// CHECK: :10:{{[0-9]+}}: error: this error was not expected
// CHECK: :9:{{[0-9]+}}: error: the expected error did not occur
func.func @main() {
  // Its notes are ignored too. expected-note {{other words}}
  // expected-error @+1 {{other words}}
  "other.use"(%missing) : (i1) -> ()
  return
}

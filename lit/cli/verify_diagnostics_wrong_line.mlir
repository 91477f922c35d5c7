// Comparing only the lines still compares the lines.
// RUN: not tosa-opt --verify-diagnostics=lines %s 2>&1 | FileCheck %s

// CHECK: this error was not expected
// CHECK: the expected error did not occur
func.func @main() {
  // expected-error @+2 {{%missing}}
  "other.use"(%missing) : (i1) -> ()
  return
}

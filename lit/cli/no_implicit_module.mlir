// RUN: not tosa-opt --no-implicit-module --split-input-file --cse --mlir-print-ir-after-all %s 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not tosa-opt --no-implicit-module --split-input-file %s | FileCheck %s

// ERROR:      IR Dump After CSE
// ERROR-NEXT: func.func @alone
// CHECK-NOT:  module
// CHECK:      func.func @alone
func.func @alone() {
  return
}

// -----

// CHECK:      module {
// CHECK-NEXT:   func.func private @inside
module {
  func.func private @inside()
}

// -----

// ERROR: error: expected one op at the top, with no operands, found 2 ops
func.func private @first()
func.func private @second()

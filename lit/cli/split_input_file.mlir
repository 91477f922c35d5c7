// Each chunk is a module of its own, and one that fails does not stop the others.
// RUN: not tosa-opt --split-input-file %s | FileCheck %s
// RUN: not tosa-opt --split-input-file %s -o %t 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: @same(i8)
func.func private @same(i8)

// -----

// ERROR: split_input_file.mlir:11:{{[0-9]+}}: error:
func.func private @broken(!)

// -----

// CHECK: {{^// -+$}}
// CHECK-NOT: @broken
// CHECK: @same(i16)
func.func private @same(i16)

// Bytecode keeps an op's dialect and its name apart, and either may be empty in text.
// RUN: tosa-opt --emit-bytecode %s -o %t
// RUN: tosa-opt %t | FileCheck %s

// CHECK: ".a"()
// CHECK-NEXT: "a."()
// CHECK-NEXT: "a"()
".a"() : () -> ()
"a."() : () -> ()
"a"() : () -> ()

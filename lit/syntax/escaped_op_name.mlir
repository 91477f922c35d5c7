// An op's name is a string like any other, so what is printed with escapes reads back.
// RUN: tosa-opt %s | tosa-opt | FileCheck %s

// CHECK: "a.\C3\A9"() : () -> ()
"a.é"() : () -> ()

// RUN: tosa-opt --emit-bytecode %s -o %t
// RUN: tosa-opt %t | FileCheck %s
// RUN: not tosa-opt --emit-bytecode --emit-bytecode-version=4 %s 2>&1 | FileCheck %s --check-prefix=OLD

// Properties join the attributes in bytecode only if that hides none of them.

// CHECK: "util.op"() <{a = 1 : i64}> {a = 2 : i64}
// OLD: share a name with an attribute
"util.op"() <{a = 1}> {a = 2} : () -> ()

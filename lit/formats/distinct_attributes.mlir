// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --emit-bytecode %s -o %t
// RUN: tosa-opt %t | FileCheck %s

// Distinct attributes are numbered together, also inside another dialect's text. Equal ones stay
// equal, and the others stay apart.

// CHECK: a = distinct[0]<>
// CHECK-SAME: b = #other.pair<distinct[1]<>, distinct[0]<>, "distinct[9]">
// CHECK-SAME: c = !other.type<distinct[2]<>, distinct[1]<>>
#seven = distinct[7]<>
"other.op"() {
  a = #seven,
  b = #other.pair<distinct[0]<>, #seven, "distinct[9]">,
  c = !other.type<distinct[3]<>, distinct[0]<>>
} : () -> ()

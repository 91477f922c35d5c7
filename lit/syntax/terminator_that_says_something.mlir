// An op without results leaves out only a terminator that has nothing to show.
// RUN: tosa-opt %s | FileCheck %s

// CHECK: "scf.if"(%arg0)
// CHECK-NEXT: scf.yield {d.note}
func.func @kept(%c: i1) {
  scf.if %c {
    scf.yield {d.note}
  }
  return
}

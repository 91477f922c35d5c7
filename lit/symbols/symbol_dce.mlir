// A private symbol stays only if a public one leads to it.
// RUN: tosa-opt --symbol-dce %s | FileCheck %s

// CHECK: func.func @main
func.func @main() attributes {other.hooks = [@inner::@hook, #other.handler<@handler>]} {
  call @called() : () -> ()
  return
}

// CHECK: func.func private @called
func.func private @called()

// CHECK-NEXT: func.func private @handler
func.func private @handler()

func.func private @only_calls_itself() {
  call @only_calls_itself() : () -> ()
  return
}

// CHECK-NEXT: module @inner
// CHECK-NEXT: func.func nested @hook
// CHECK-NEXT: }
module @inner {
  func.func nested @hook()
  func.func private @called()
}

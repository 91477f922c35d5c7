// With no target named, a file is held to the rules of its own release's pass.
// RUN: not tosa-opt --input-version=22 --tosa-validate %s 2>&1 | FileCheck %s --check-prefix=NEW
// RUN: not tosa-opt --input-version=21 --tosa-validate %s 2>&1 | FileCheck %s --check-prefix=OLD
// LLVM 21's options bring its rules, and `none` enables nothing.
// RUN: not tosa-opt --input-version=22 --tosa-validate=extension=none %s 2>&1 | FileCheck %s --check-prefix=OLD
// RUN: not tosa-opt --tosa-attach-target='profiles=none extensions=none' --tosa-validate %s 2>&1 | FileCheck %s --check-prefix=NEW

// NEW-NOT: error: tosa.abs
// NEW: error: tosa.negate: operand 1 must be a constant
// OLD: error: tosa.abs: expected an element type of TOSA 1.0, found i64
// OLD-NOT: error: tosa.negate
func.func @f(%a: tensor<2xi64>, %b: tensor<2xi8>, %z: tensor<1xi8>) {
  %0 = tosa.abs %a : (tensor<2xi64>) -> tensor<2xi64>
  %1 = tosa.negate %b, %z, %z : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

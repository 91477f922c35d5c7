// The marker can be chosen.
// RUN: tosa-opt --split-input-file='// cut'' here' %s | FileCheck %s

// CHECK: @same(i8)
func.func private @same(i8)

// cut here

// CHECK: module {
// CHECK-NEXT: @same(i16)
func.func private @same(i16)

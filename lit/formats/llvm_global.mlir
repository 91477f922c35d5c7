// RUN: tosa-opt %s | FileCheck %s

// CHECK: "llvm.mlir.global"() <{addr_space = 0 : i32, constant, global_type = !llvm.array<3 x i8>, linkage = #llvm.linkage<private>, sym_name = "label", value = "hi\00"}>
llvm.mlir.global private constant @label("hi\00") {addr_space = 0 : i32}

// CHECK: llvm.mlir.addressof @label : !llvm.ptr
func.func @main() -> !llvm.ptr {
  %0 = llvm.mlir.addressof @label : !llvm.ptr
  return %0 : !llvm.ptr
}

// Aliases are metered by the text that they stand for, wherever they are expanded.
// RUN: not tosa-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: aliases expand to more than the limit
#a0 = "some text"
#a1 = [#a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0]
#a2 = [#a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1]
#a3 = [#a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2]
#a4 = [#a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3]
#a5 = [#a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4]
#a6 = [#a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5]
#a7 = [#a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6]
// -----
// CHECK: error: aliases expand to more than the limit
#a0 = "some text"
#a1 = #x.y<#a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0>
#a2 = #x.y<#a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1>
#a3 = #x.y<#a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2>
#a4 = #x.y<#a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3>
#a5 = #x.y<#a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4>
#a6 = #x.y<#a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5>
#a7 = #x.y<#a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6>
// -----
// CHECK: error: aliases expand to more than the limit
!a0 = !x.some_type
!a1 = tuple<!a0, !a0, !a0, !a0, !a0, !a0, !a0, !a0, !a0, !a0>
!a2 = tuple<!a1, !a1, !a1, !a1, !a1, !a1, !a1, !a1, !a1, !a1>
!a3 = tuple<!a2, !a2, !a2, !a2, !a2, !a2, !a2, !a2, !a2, !a2>
!a4 = tuple<!a3, !a3, !a3, !a3, !a3, !a3, !a3, !a3, !a3, !a3>
!a5 = tuple<!a4, !a4, !a4, !a4, !a4, !a4, !a4, !a4, !a4, !a4>
!a6 = tuple<!a5, !a5, !a5, !a5, !a5, !a5, !a5, !a5, !a5, !a5>
!a7 = tuple<!a6, !a6, !a6, !a6, !a6, !a6, !a6, !a6, !a6, !a6>
// -----
// CHECK: error: aliases expand to more than the limit
#a0 = loc("some name")
#a1 = loc(fused[#a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0])
#a2 = loc(fused[#a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1])
#a3 = loc(fused[#a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2])
#a4 = loc(fused[#a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3])
#a5 = loc(fused[#a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4])
#a6 = loc(fused[#a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5])
#a7 = loc(fused[#a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6])

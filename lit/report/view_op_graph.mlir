// The graph shows names, shapes and locations, elides weights and escapes the user's text.
// RUN: tosa-opt --view-op-graph %s -o %t 2>&1 | FileCheck %s
// RUN: tosa-opt --view-op-graph="print-attrs=0 print-locations=0 print-result-types=0 print-data-flow-edges=0 print-control-flow-edges" %s -o %t 2>&1 | FileCheck %s --check-prefix=BARE

// CHECK: digraph G {
// CHECK: value0 [label = "%arg0\ltensor<17xi8>\l"
// CHECK: op0 [label = "%0 = tosa.const\lvalues: (elided)\ltensor<17xi8>\l{{.*}}view_op_graph.mlir:16:8\l"
// CHECK: op1 [label = "%1 = tosa.sub\llong: \"0123456789012345678...\lnote: \"a\\22&amp;\"\ltensor<17xi8>\l`a\"b` at net.py:3:1\l"
// CHECK: value0 -> op1 [label = "0"];
// CHECK-NEXT: op0 -> op1 [label = "1"];
// CHECK-NEXT: op1 -> op2;
// BARE: op1 [label = "%1 = tosa.sub\l"
// BARE-NOT: value0 ->
// BARE: op0 -> op1 [style = dashed];
func.func @f(%x: tensor<17xi8>) -> tensor<17xi8> {
  %0 = "tosa.const"() <{values = dense<"0x000102030405060708090A0B0C0D0E0F10"> : tensor<17xi8>}> : () -> tensor<17xi8>
  %1 = tosa.sub %x, %0 {long = "012345678901234567890", note = "a\"&"} : (tensor<17xi8>, tensor<17xi8>) -> tensor<17xi8> loc("a\"b"("net.py":3:1))
  return %1 : tensor<17xi8>
}

// Spellings that mlir-opt keeps, and those that it brings into a normal form.
// RUN: tosa-opt --mlir-print-local-scope %s | FileCheck %s

// CHECK: a = dense<1> : tensor<0xindex>, b = dense<> : tensor<0xi8>
"x.empty"() {a = dense<1> : tensor<0xindex>, b = dense<[]> : tensor<0xi8>} : () -> ()
// CHECK: a = dense<[true, false, true]> : tensor<3xui1>, b = dense<true> : tensor<2xsi1>
"x.bits"() {a = dense<"0x05"> : tensor<3xui1>, b = dense<-1> : tensor<2xsi1>} : () -> ()
// CHECK: a = dense<"0x0102"> : tensor<2x!quant.uniform
"x.quantized"() {a = dense<"0x0102"> : tensor<2x!quant.uniform<i8:f32, 1.0>>} : () -> ()
// CHECK: a = sparse<0, (1.0,2.0)> : tensor<2xcomplex<f32>>
"x.sparse"() {a = sparse<0, (1.0,2.0)> : tensor<2xcomplex<f32>>} : () -> ()
// CHECK: {a = "s", b = #x.y}
"x.none"() {a = "s" : none, b = #x.y : none} : () -> ()
// CHECK: (d0) -> (d0 * 2, 0, d0 * 2, 0)>, b = affine_set<(d0) : (0 == 0)>
"x.affine"() {a = affine_map<(i) -> (i + i, i - i, i * 4 floordiv 2, i * 4 mod 2)>, b = affine_set<(i) : ()>} : () -> ()
// CHECK: "x.\C3\A9\22"()
"x.\C3\A9\""() : () -> ()
// CHECK: {a = !x.y-}
"x.dash"() {a = !x.y-} : () -> ()

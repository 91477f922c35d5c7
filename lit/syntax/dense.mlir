// Dense data prints as a splat, a list, or upper-case hex above 100 elements.
// RUN: tosa-opt --split-input-file %s | FileCheck %s
// RUN: tosa-opt --split-input-file --mlir-print-op-generic %s | tosa-opt --split-input-file | FileCheck %s

// CHECK: func.func private @equal_elements() attributes {d.hex = dense<7> : tensor<2xi16>, d.list = dense<3> : tensor<2x2xi32>}
func.func private @equal_elements() attributes {d.list = dense<[[3, 3], [3, 3]]> : tensor<2x2xi32>, d.hex = dense<"0x07000700"> : tensor<2xi16>}

// -----

// CHECK: func.func private @short_hex() attributes {d.floats = dense<[1.000000e+00, -2.000000e+00]> : tensor<2xf32>, d.one = dense<1> : tensor<3xi16>}
func.func private @short_hex() attributes {d.floats = dense<"0x0000803f000000c0"> : tensor<2xf32>, d.one = dense<"0x0100"> : tensor<3xi16>}

// -----

// CHECK: func.func private @long_hex() attributes {d.bytes = dense<"0x00070E151C232A31383F464D545B626970777E858C939AA1A8AFB6BDC4CBD2D9E0E7EEF5FC030A11181F262D343B424950575E656C737A81888F969DA4ABB2B9C0C7CED5DCE3EAF1F8FF060D141B222930373E454C535A61686F767D848B9299A0A7AEB5BC"> : tensor<101xi8>}
func.func private @long_hex() attributes {d.bytes = dense<"0x00070e151c232a31383f464d545b626970777e858c939aa1a8afb6bdc4cbd2d9e0e7eef5fc030a11181f262d343b424950575e656c737a81888f969da4abb2b9c0c7ced5dce3eaf1f8ff060d141b222930373e454c535a61686f767d848b9299a0a7aeb5bc"> : tensor<101xi8>}

// -----

// CHECK: func.func private @packed_bits() attributes {d.bits = dense<[true, false, true]> : tensor<3xi1>}
func.func private @packed_bits() attributes {d.bits = dense<"0x05"> : tensor<3xi1>}

// -----

// CHECK: func.func private @odd_shapes() attributes {d.empty = dense<> : tensor<0x2xf32>, d.scalar = dense<1.500000e+00> : tensor<f16>}
func.func private @odd_shapes() attributes {d.empty = dense<> : tensor<0x2xf32>, d.scalar = dense<1.5> : tensor<f16>}

// -----

// CHECK: func.func private @odd_widths() attributes {d.i4 = dense<[-8, 7]> : tensor<2xi4>, d.i48 = dense<[-140737488355328, 1]> : tensor<2xi48>, d.u = dense<[0, 255]> : tensor<2xui8>}
func.func private @odd_widths() attributes {d.i4 = dense<[-8, 7]> : tensor<2xi4>, d.i48 = dense<[-140737488355328, 1]> : tensor<2xi48>, d.u = dense<[0, 255]> : tensor<2xui8>}

// -----

// CHECK: func.func private @sparse() attributes {d.value = sparse<{{\[\[}}0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>}
func.func private @sparse() attributes {d.value = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>}

// -----

// CHECK: func.func private @not_tosa() attributes {d.complex = dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>, d.strings = dense<["a", "b"]> : tensor<2x!other.string>}
func.func private @not_tosa() attributes {d.complex = dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>, d.strings = dense<["a", "b"]> : tensor<2x!other.string>}

// Attributes are sorted by name, and default types are left out.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s

// CHECK: func.func private @numbers() attributes {n.bit = true, n.hex = 255 : i32, n.index = -2 : index, n.unsigned = 255 : ui8, n.wraps = -1 : i8, n.z = 1 : i64}
// CHECK-NEXT: func.func private @floats() attributes {f.bits = 1.000000e+00 : f16, f.double = 1.000000e+00 : f64, f.long = 0.123456791 : f32, f.nan = 0x7FC00000 : f32}
// CHECK-NEXT: func.func private @strings() attributes {s.escapes = "a\0A\09\22\\A", s.greek = "\CE\BB", "s.odd name" = "", s.typed = "x" : i32}
// CHECK-NEXT: func.func private @nested() attributes {n.list = [1, 2 : i32, 2.500000e+00, [], [unit]], n.map = {a = {}, b}, n.unit}
// CHECK-NEXT: func.func private @arrays() attributes {a.bools = array<i1: true, false>, a.empty = array<i64>, a.floats = array<f32: 5.000000e-01>}
// CHECK-NEXT: func.func private @others() attributes {o.foreign = #other.thing<1, "}">, o.symbol = @a::@"b c", o.type = tensor<2xf32>}
func.func private @numbers() attributes {n.z = 1, n.hex = 0xFF : i32, n.wraps = 255 : i8, n.unsigned = 255 : ui8, n.bit = 1 : i1, n.index = -2 : index}
func.func private @floats() attributes {f.double = 1., f.bits = 0x3C00 : f16, f.long = 0.123456789 : f32, f.nan = 0x7FC00000 : f32}
func.func private @strings() attributes {s.escapes = "a\n\t\"\\\41", s.greek = "λ", "s.odd name" = "", s.typed = "x" : i32}
func.func private @nested() attributes {n.list = [1, 2 : i32, 2.5, [], [unit]], n.map = {b, a = {}}, n.unit = unit}
func.func private @arrays() attributes {a.bools = array<i1: true, false>, a.empty = array<i64>, a.floats = array<f32: 0.5>}
func.func private @others() attributes {o.foreign = #other.thing<1, "}">, o.symbol = @a::@"b c", o.type = tensor<2xf32>}

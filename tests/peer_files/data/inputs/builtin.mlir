// Builtin types, attributes and locations, in a form that every release reads. Each op and each
// argument has a location of its own, so that none comes from the name of this file.
module attributes {
  test.array = array<i16: -1, 2>,
  test.bools = dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>,
  test.dictionary = {first = unit, second = [true, "text", @outer::@inner]},
  test.floats = [-0.0 : f16, 1.5 : bf16, 0x7F800000 : f32, 2.5e-300 : f64],
  test.integers = [-3 : i4, 200 : ui8, -2 : si16, 1108152157446 : i48, -9223372036854775808 : i64, 7 : index],
  test.matrix = dense<[[1, -2, 3], [4, 5, -600]]> : tensor<2x3xi16>,
  test.resource = dense_resource<weights> : tensor<2xf32>,
  test.sparse = sparse<[[0, 1], [1, 2]], [5, 6]> : tensor<2x3xi32>,
  test.splat = dense<0.25> : tensor<4x4xf32>,
  test.types = [none, complex<f32>, tuple<i1, f16>, vector<2x3xi8>, memref<?x4xf32>, (i8) -> (f32, index)]
} {
  func.func private @declared(tensor<*xf32>) -> tensor<?x2xui8> loc(unknown)
  func.func @main(%x: tensor<?x2xf32> {test.name = "input"} loc("argument")) -> (tensor<?x2xf32> {test.name = "output"}) {
    %0 = "tosa.abs"(%x) {test.note = 1 : i32} : (tensor<?x2xf32>) -> tensor<?x2xf32> loc("layer"("model.py":3:14))
    %1 = "tosa.sub"(%0, %x) : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32> loc(callsite("callee" at "model.py":15:9))
    return %1 : tensor<?x2xf32> loc(fused<"why">["first", "second"])
  } loc("model.py":2:6)
} loc("model.py":1:1)

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F000000C0"
    }
  }
#-}

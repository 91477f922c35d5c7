"""Small models for the tests."""

from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
GELU = EXAMPLES / "gelu.mlir"
SCALE = EXAMPLES / "scale.mlir"
DECODER = EXAMPLES / "decoder.mlir"
CLASSIFIER = EXAMPLES / "classifier.mlir"
# A small model for each op of the dialect.
OP_MODELS = sorted((EXAMPLES.parent / "tests/peer_files/data/ops").glob("*.mlir"))

RECURSIVE = """
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %0 = call @main(%x) : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
"""

# It squares a matrix 900,000 times, which takes minutes.
SLOW = """
func.func @main(%x: tensor<1x128x128xf32>) -> tensor<1x128x128xf32> {
  %start = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %end = "tosa.const"() <{values = dense<900000> : tensor<i32>}> : () -> tensor<i32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r:2 = tosa.while_loop (%i = %start, %m = %x) : (INDEX, MATRIX) -> (INDEX, MATRIX) {
    %more = tosa.greater %end, %i : (INDEX, INDEX) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: INDEX, %m: MATRIX):
    %next = tosa.add %i, %one : (INDEX, INDEX) -> INDEX
    %p = tosa.matmul %m, %m, %zero, %zero : (MATRIX, MATRIX, tensor<1xf32>, tensor<1xf32>) -> MATRIX
    tosa.yield %next, %p : INDEX, MATRIX
  }
  return %r#1 : MATRIX
}
""".replace("INDEX", "tensor<i32>").replace("MATRIX", "tensor<1x128x128xf32>")


def unary(op, tensor_type):
    tensor = f"tensor<{tensor_type}>"
    return f"""
func.func @main(%x: {tensor}) -> {tensor} {{
  %0 = tosa.{op} %x : ({tensor}) -> {tensor}
  return %0 : {tensor}
}}
"""


def first(model, name):
    return next(op for op in model.ops() if op.name == name)


def op_names(model):
    return [op.name.removeprefix("tosa.") for op in model.ops() if op.name.startswith("tosa.")]


FOLD = "tosa-layerwise-constant-fold{max-growth=1000000000}"


def tiled_pairs(count: int) -> str:
    """Result `n` is the pair `[n, -1]`, tiled to 4 MiB."""
    tiled, pair, shape = "tensor<1048576xi32>", "tensor<2xi32>", "!tosa.shape<1>"
    types = ", ".join([tiled] * count)
    lines = [
        f"func.func @main() -> ({types}) {{",
        f"%times = tosa.const_shape {{values = dense<524288> : tensor<1xindex>}} : () -> {shape}",
    ]
    for n in range(count):
        values = f"dense<[{n}, -1]> : {pair}"
        lines.append(f'%c{n} = "tosa.const"() <{{values = {values}}}> : () -> {pair}')
        lines.append(f"%t{n} = tosa.tile %c{n}, %times : ({pair}, {shape}) -> {tiled}")
    results = ", ".join(f"%t{n}" for n in range(count))
    return "\n".join([*lines, f"return {results} : {types}", "}"])

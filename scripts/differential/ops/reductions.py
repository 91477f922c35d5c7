"""Ops that combine the elements along an axis: reductions, matmul and the Fourier transforms."""

from ..builder import Builder, Instance, Value
from ..elements import FLOATS, FP8, INTEGERS
from .elementwise import nan_mode

# Operand and result types.
MATMULS = [
    ("i8", "i32"),
    ("i16", "i48"),
    *((element, "f16") for element in (*FP8, "f16")),
    *((element, "f32") for element in ("f16", "bf16", "f32")),
    ("f64", "f64"),
]


def reduce(b: Builder, op: str, x: Value, **attrs: str) -> Instance:
    axis = b.between(0, len(x.shape) - 1)
    shape = [*x.shape[:axis], 1, *x.shape[axis + 1 :]]
    if op == "argmax":
        del shape[axis]
    result = "i32" if op == "argmax" else x.element
    return b.finish(b.op(op, [x], shape, result, axis=axis, **attrs))


def reduce_logical(b: Builder, op: str) -> Instance:
    shape = b.shape(min_rank=1)
    decisive = b.rng.random(shape) < 0.2
    return reduce(b, op, b.input("i1", shape, decisive if op == "reduce_any" else ~decisive))


def reduce_extreme(b: Builder, op: str) -> Instance:
    element = b.pick(*INTEGERS, *FLOATS, *(FP8 if op == "argmax" else FLOATS))
    shape, values = b.shape(min_rank=1), b.few(element)
    if element == "f64":
        # Only upstream's lowering can judge f64, and it starts from the largest finite value.
        values = values.clip(-1e300, 1e300)
    return reduce(b, op, b.input(element, shape, b.among(values, shape)), **nan_mode(b))


def reduce_sum(b: Builder, op: str) -> Instance:
    return reduce(b, op, b.summable_input(b.pick("i32", "i64", *FLOATS), b.shape(min_rank=1)))


def reduce_product(b: Builder, op: str) -> Instance:
    element, shape = b.pick(*FLOATS), [b.size() for _ in range(b.between(1, 4))]
    values = b.within(element, shape, 0.5, 2) * b.rng.choice([-1, 1], shape)
    return reduce(b, op, b.input(element, shape, values))


def matmul(b: Builder, op: str) -> Instance:
    element, result = b.pick(*MATMULS)
    batch, rows, inner, columns = b.size(3), b.size(9), b.size(20), b.size(40)
    x = b.summable_input(element, [batch, rows, inner])
    y = b.summable_input(element, [batch, inner, columns])
    operands = [x, y, b.zero_point(element), b.zero_point(element)]
    return b.finish(b.op(op, operands, [batch, rows, columns], result))


def fourier(b: Builder, op: str) -> Instance:
    batch, height, width = b.size(3), b.pick(1, 2, 4, 8), b.pick(1, 2, 4, 8)
    shape, is_real = [batch, height, width], op == "rfft2d"
    parts = [b.input("f32", shape, b.within("f32", shape, -1, 1)) for _ in range(2 - is_real)]
    spectrum = [batch, height, width // 2 + 1] if is_real else shape
    results = [b.tensor(spectrum, "f32") for _ in range(2)]
    b.define(results, op, parts, **({} if is_real else {"inverse": b.chance()}))
    return b.finish(*results)


GENERATORS = {
    **dict.fromkeys(["reduce_all", "reduce_any"], reduce_logical),
    **dict.fromkeys(["reduce_max", "reduce_min", "argmax"], reduce_extreme),
    "reduce_sum": reduce_sum,
    "reduce_product": reduce_product,
    "matmul": matmul,
    **dict.fromkeys(["fft2d", "rfft2d"], fourier),
}

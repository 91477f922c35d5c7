"""Ops that combine the elements along an axis: reductions, matmul and the Fourier transforms."""

from math import prod

import numpy as np

from ..builder import Builder, Instance, Value
from ..draw import has_both_zeros
from ..elements import FLOATS, FP8, INTEGERS, Array, is_float
from ..variants import each
from .elementwise import each_nan_mode, nan_attribute

# Operand and result types.
MATMULS = [
    ("i8", "i32"),
    ("i16", "i48"),
    *((element, "f16") for element in (*FP8, "f16")),
    *((element, "f32") for element in ("f16", "bf16", "f32")),
    ("f64", "f64"),
]


class Reduction:
    """The shapes of one reduction. Its data is drawn as one row for each element of the result."""

    def __init__(self, b: Builder, longest: int) -> None:
        self.kept = b.shape(max_rank=3)
        self.axis = b.between(0, len(self.kept))
        shortest = 4 if b.is_large else 1
        self.length = b.maybe_dynamic(b.between(shortest, b.pick(5, longest)))
        self.rows = prod(self.kept)

    def shape(self, length: int) -> list[int]:
        return [*self.kept[: self.axis], length, *self.kept[self.axis :]]

    def arrange(self, rows: Array) -> Array:
        """Lays each row along the reduced axis."""
        return np.moveaxis(rows.reshape([*self.kept, -1]), -1, self.axis).copy()

    def emit(self, b: Builder, op: str, element: str, rows: Array, **attrs: str) -> Value:
        x = b.input(element, self.shape(self.length), self.arrange(rows))
        if op in ("argmax", "argmin"):
            return b.op(op, [x], self.kept, "i32", axis=self.axis, **attrs)
        return b.op(op, [x], self.shape(1), element, axis=self.axis, **attrs)


def reduce_logical(b: Builder, op: str) -> Instance:
    r = Reduction(b, longest=40)
    # About half of the rows hold a value that decides them.
    decisive = b.rng.random([r.rows, r.length]) < 0.6 / r.length
    return b.finish(r.emit(b, op, "i1", decisive if op == "reduce_any" else ~decisive))


def reduce_extreme(b: Builder, op: str, element: str, nan_mode: str) -> Instance:
    r = Reduction(b, longest=40)
    rows = b.contests(element, r.rows, [r.length])
    if element == "f64":
        # Only upstream's lowering can judge f64, and it starts from the largest finite value.
        rows = rows.clip(-1e300, 1e300)
    result = r.emit(b, op, element, rows, **nan_attribute(nan_mode))
    return b.finish(result, either_zero={0: r.arrange(has_both_zeros(rows, axis=1))})


def reduce_sum(b: Builder, op: str, element: str) -> Instance:
    r = Reduction(b, longest=40)
    accumulator = "f32" if element == "bf16" else element
    rows = b.summable(element, [r.rows, r.length], accumulator)
    if is_float(element) and b.is_large:
        # A sum starts from 0.0, so this one is 0.0 too.
        rows[0] = -0.0
    return b.finish(r.emit(b, op, element, rows))


def reduce_product(b: Builder, op: str, element: str) -> Instance:
    r = Reduction(b, longest=5)
    shape = [r.rows, r.length]
    rows = b.within(element, shape, 0.5, 2) * b.rng.choice([-1, 1], shape)
    rows[:, 0] = b.sprinkle(rows[:, 0], [0.0, -0.0])
    return b.finish(r.emit(b, op, element, rows))


def matmul(b: Builder, op: str, types: tuple[str, str], zero_points: bool) -> Instance:
    element, result = types
    batch, rows, inner, columns = b.size(3), b.size(9), b.size(20), b.size(40)
    operands = [
        b.summable_input(element, [batch, rows, inner], result),
        b.summable_input(element, [batch, inner, columns], result),
        b.zero_point(element, zero_points),
        b.zero_point(element, zero_points),
    ]
    return b.finish(b.op(op, operands, [batch, rows, columns], result))


def fourier(b: Builder, op: str, **attrs: bool) -> Instance:
    # On sizes of 1 and 2, the inverse transform is the same as the forward one.
    sizes = (4, 8) if b.is_large else (1, 2, 4, 8)
    batch, height, width = b.size(3), b.pick(*sizes), b.pick(*sizes)
    shape = [batch, height, width]
    is_real = op == "rfft2d"
    parts = [b.input("f32", shape, b.within("f32", shape, -1, 1)) for _ in range(2 - is_real)]
    spectrum = [batch, height, width // 2 + 1] if is_real else shape
    results = [b.tensor(spectrum, "f32") for _ in range(2)]
    b.define(results, op, parts, **attrs)
    return b.finish(*results)


VARIANTS = [
    *each("reduce_all reduce_any", reduce_logical),
    *each_nan_mode("reduce_max reduce_min", reduce_extreme, (*INTEGERS, *FLOATS)),
    *each_nan_mode("argmax", reduce_extreme, (*INTEGERS, *FLOATS, *FP8)),
    *each("reduce_sum", reduce_sum, element=("i32", "i64", *FLOATS)),
    *each("reduce_product", reduce_product, element=FLOATS),
    *each("matmul", matmul, types=MATMULS, zero_points=[False]),
    *each("matmul", matmul, types=[("i8", "i32")], zero_points=[True]),
    *each("fft2d", fourier, inverse=(False, True), local_bound=(False, True)),
    *each("rfft2d", fourier, local_bound=(False, True)),
]

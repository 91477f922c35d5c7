"""Ops on `!tosa.shape` values. A function cannot return one, so it tiles an element by it."""

import operator
from collections.abc import Callable

import numpy as np

from ..builder import Builder, Instance, Value
from ..draw import Dynamic, Shape
from ..variants import each

ARITHMETIC: dict[str, Callable[..., int]] = {
    "add_shape": operator.add,
    "sub_shape": operator.sub,
    "mul_shape": operator.mul,
    "div_floor_shape": operator.floordiv,
    "div_ceil_shape": lambda a, b: -(-a // b),
    "mod_shape": operator.mod,
    "max_shape": max,
    "min_shape": min,
    "exp2_shape": lambda a: 2**a,
    "log2_floor_shape": lambda a: a.bit_length() - 1,
    "log2_ceil_shape": lambda a: (a - 1).bit_length(),
}


def reveal(b: Builder, shape: Value, sizes: Shape) -> Instance:
    ones = [1] * len(sizes)
    element = b.anything("i8", ones)
    tiled = b.op("tile", [b.input("i8", ones, element), shape], [Dynamic(n) for n in sizes], "i8")
    return b.finish(tiled, expected=[np.tile(element, sizes)])


def sizes(b: Builder) -> list[int]:
    return [b.between(1, 4) for _ in range(b.between(1, 3))]


def arithmetic(b: Builder, op: str) -> Instance:
    rule = ARITHMETIC[op]
    rank = 3 if b.is_large else b.between(1, 3)
    arity = 1 if op.startswith(("exp2", "log2")) else 2
    columns: list[list[int]] = []
    while len(columns) < rank:
        column = [b.between(1, 17) for _ in range(arity)]
        if 1 <= rule(*column) <= 32:
            columns.append(column)
    operands = [b.const_shape(row) for row in zip(*columns, strict=True)]
    return reveal(b, b.shape_op(op, operands, rank), [rule(*column) for column in columns])


def const_shape(b: Builder, op: str) -> Instance:
    values = sizes(b)
    return reveal(b, b.const_shape(values), values)


def concat_shape(b: Builder, op: str) -> Instance:
    parts = [sizes(b), sizes(b)]
    joined = [n for part in parts for n in part]
    return reveal(b, b.shape_op(op, [b.const_shape(part) for part in parts], len(joined)), joined)


def slice_shape(b: Builder, op: str) -> Instance:
    values = sizes(b) + sizes(b)
    start = b.between(0, len(values) - 1)
    count = b.between(1, len(values) - start)
    operands = [b.const_shape(values), b.const("i32", [start]), b.const("i32", [count])]
    return reveal(b, b.shape_op(op, operands, count), values[start : start + count])


def dim(b: Builder, op: str) -> Instance:
    x = b.any_input("f32", b.shape(min_rank=1))
    axis = b.between(0, len(x.shape) - 1)
    return reveal(b, b.shape_op(op, [x], 1, axis=axis), [x.shape[axis]])


VARIANTS = [
    *each(" ".join(ARITHMETIC), arithmetic),
    *each("const_shape", const_shape),
    *each("concat_shape", concat_shape),
    *each("slice_shape", slice_shape),
    *each("dim", dim),
]

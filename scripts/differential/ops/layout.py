"""Ops that only move data."""

from math import prod

import numpy as np

from ..builder import Builder, Instance, Value
from ..draw import Dynamic
from ..elements import FLOATS, FP8, INTEGERS
from ..variants import each

NUMBERS = (*INTEGERS, *FLOATS, *FP8)
ELEMENTS = ("i1", *NUMBERS)


def any_tensor(b: Builder, element: str) -> Value:
    return b.any_input(element, b.shape(min_rank=1))


def like(old: int, new: int) -> int:
    """`new`, dynamic if `old` is."""
    return Dynamic(new) if isinstance(old, Dynamic) else new


def const(b: Builder, op: str, element: str) -> Instance:
    return b.finish(b.const(element, b.anything(element, b.shape())))


def identity(b: Builder, op: str, element: str) -> Instance:
    x = any_tensor(b, element)
    return b.finish(b.op(op, [x], x.shape, x.element))


def reverse(b: Builder, op: str, element: str) -> Instance:
    x = any_tensor(b, element)
    return b.finish(b.op(op, [x], x.shape, x.element, axis=b.between(0, len(x.shape) - 1)))


def transpose(b: Builder, op: str, element: str) -> Instance:
    x = any_tensor(b, element)
    order = b.rng.permutation(len(x.shape))
    perms = f"array<i32: {', '.join(map(str, order))}>"
    return b.finish(b.op(op, [x], [x.shape[axis] for axis in order], x.element, perms=perms))


def reshape(b: Builder, op: str, element: str) -> Instance:
    x = any_tensor(b, element)
    shape = [prod(x.shape)]
    for _ in range(b.between(0, 3)):
        factor = b.pick(*(n for n in range(1, shape[-1] + 1) if shape[-1] % n == 0))
        shape[-1:] = [factor, shape[-1] // factor]
    sizes = list(shape)
    if b.has_dynamic_sizes:
        inferred = b.between(0, len(shape) - 1)
        shape[inferred], sizes[inferred] = Dynamic(shape[inferred]), -1
    target = b.const_shape(shape if b.pinned else sizes)
    return b.finish(b.op(op, [x, target], shape, x.element))


def concat(b: Builder, op: str, element: str) -> Instance:
    shape = b.shape(min_rank=1)
    axis = b.between(0, len(shape) - 1)
    sizes = [like(shape[axis], b.between(1, 4)) for _ in range(b.between(1, 4))]
    parts = [b.any_input(element, [*shape[:axis], n, *shape[axis + 1 :]]) for n in sizes]
    shape[axis] = like(shape[axis], sum(sizes))
    return b.finish(b.op(op, parts, shape, element, axis=axis))


def pad(b: Builder, op: str, element: str) -> Instance:
    x = any_tensor(b, element)
    padding = [b.between(0, 2) for _ in range(2 * len(x.shape))]
    shape = [like(n, n + padding[2 * i] + padding[2 * i + 1]) for i, n in enumerate(x.shape)]
    filler = b.const(x.element, b.anything(x.element, [1]))
    return b.finish(b.op(op, [x, b.const_shape(padding), filler], shape, x.element))


def slice_(b: Builder, op: str, element: str) -> Instance:
    x = any_tensor(b, element)
    start = [b.between(0, n - 1) for n in x.shape]
    shape = [b.between(1, n - first) for n, first in zip(x.shape, start, strict=True)]
    return b.finish(b.op(op, [x, b.const_shape(start), b.const_shape(shape)], shape, x.element))


def tile(b: Builder, op: str, element: str) -> Instance:
    x = any_tensor(b, element)
    multiples = [b.between(1, 3) for _ in x.shape]
    shape = [like(n, n * times) for n, times in zip(x.shape, multiples, strict=True)]
    return b.finish(b.op(op, [x, b.const_shape(multiples)], shape, x.element))


def gather(b: Builder, op: str, element: str, index: str) -> Instance:
    batch, rows, count, channels = b.size(3), b.size(6), b.size(8), b.size()
    values = b.any_input(element, [batch, rows, channels])
    indices = b.input(index, [batch, count], b.within(index, [batch, count], 0, rows - 1))
    return b.finish(b.op(op, [values, indices], [batch, count, channels], element))


def scatter(b: Builder, op: str, element: str, index: str) -> Instance:
    batch, rows, channels = b.size(3), b.size(8), b.size()
    count = b.size(rows)
    # No row may be written twice.
    distinct = np.array([b.rng.permutation(rows)[:count] for _ in range(batch)])
    operands = [
        b.any_input(element, [batch, rows, channels]),
        b.input(index, [batch, count], distinct),
        b.any_input(element, [batch, count, channels]),
    ]
    return b.finish(b.op(op, operands, [batch, rows, channels], element))


VARIANTS = [
    *each("const", const, element=(*ELEMENTS, "i48")),
    *each("identity", identity, element=ELEMENTS),
    *each("reverse", reverse, element=ELEMENTS),
    *each("transpose", transpose, element=ELEMENTS),
    *each("reshape", reshape, element=ELEMENTS),
    *each("concat", concat, element=ELEMENTS),
    *each("pad", pad, element=ELEMENTS),
    *each("slice", slice_, element=ELEMENTS),
    *each("tile", tile, element=ELEMENTS),
    *each("gather", gather, element=NUMBERS, index=("i32", "i64")),
    *each("scatter", scatter, element=NUMBERS, index=("i32", "i64")),
]

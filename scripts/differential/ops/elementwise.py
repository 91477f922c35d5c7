"""Unary and binary elementwise ops, comparisons, select and cast."""

from itertools import permutations, product

import numpy as np

from ..builder import Builder, Instance
from ..draw import Shape
from ..elements import FLOATS, FP8, INTEGERS, Array, hold, is_float, limits, literal, width

NUMBERS = ("i32", "i64", *FLOATS)

# Ops that are defined on every value of these types.
TOTAL_UNARY = {
    "bitwise_not": INTEGERS,
    "clz": ("i32", "i64"),
    "logical_not": ("i1",),
    **dict.fromkeys(["ceil", "floor", "log", "reciprocal", "rsqrt"], FLOATS),
}
TOTAL_BINARY = {
    **dict.fromkeys(["bitwise_and", "bitwise_or", "bitwise_xor"], INTEGERS),
    **dict.fromkeys(["logical_and", "logical_or", "logical_xor"], ("i1",)),
}

# How far from zero each function is interesting.
REACH = {"cos": 10, "sin": 10, "exp": 10, "erf": 3, "sigmoid": 8, "tanh": 5}

CASTS = [
    *permutations(("i1", *INTEGERS), 2),
    *product(INTEGERS, FLOATS),
    *product(FLOATS, INTEGERS),
    *(pair for pair in permutations(FLOATS, 2) if {"f32", "f64"} & set(pair)),
    *product(("f16", "bf16", "f32"), FP8),
    *product(FP8, ("f16", "bf16", "f32")),
]


def nan_mode(b: Builder) -> dict[str, str]:
    return b.pick({}, {"nan_mode": "PROPAGATE"}, {"nan_mode": "IGNORE"}, {"nan_mode": "IGNORE"})


def negatable(b: Builder, element: str, shape: Shape) -> Array:
    values = b.anything(element, shape)
    return np.maximum(values, -limits(element)[1]) if element in ("i32", "i64") else values


def total_unary(b: Builder, op: str) -> Instance:
    element, shape = b.pick(*TOTAL_UNARY[op]), b.shape()
    return b.finish(b.op(op, [b.any_input(element, shape)], shape, element))


def function(b: Builder, op: str) -> Instance:
    element, shape = b.pick(*FLOATS), b.shape()
    values = b.with_specials(element, b.within(element, shape, -REACH[op], REACH[op]))
    return b.finish(b.op(op, [b.input(element, shape, values)], shape, element))


def absolute(b: Builder, op: str) -> Instance:
    element, shape = b.pick(*NUMBERS), b.shape()
    x = b.input(element, shape, negatable(b, element, shape))
    return b.finish(b.op(op, [x], shape, element))


def negate(b: Builder, op: str) -> Instance:
    element, shape = b.pick("i8", "i8", "i16", "i32", *FLOATS), b.shape()
    x = b.input(element, shape, negatable(b, element, shape))
    return b.finish(b.op(op, [x, b.zero_point(element), b.zero_point(element)], shape, element))


def clamp(b: Builder, op: str) -> Instance:
    element, shape = b.pick(*INTEGERS, *FLOATS), b.shape()
    ends = b.anything(element, [2])
    if is_float(element):
        ends = np.where(np.isnan(ends), np.inf, ends)
    low, high = (f"{literal(np.asarray(end), element)} : {element}" for end in np.sort(ends))
    x = b.any_input(element, shape)
    return b.finish(b.op(op, [x], shape, element, min_val=low, max_val=high, **nan_mode(b)))


def cast(b: Builder, op: str) -> Instance:
    (source, target), shape = b.pick(*CASTS), b.shape()
    values = b.anything(source, shape)
    if is_float(source) and not is_float(target):
        # NaN has no integer. Ties take its place and that of many others.
        ties = b.within("i8", shape, -9, 9) + 0.5
        values = hold(np.where(np.isnan(values) | b.anything("i1", shape), ties, values), source)
    return b.finish(b.op(op, [b.input(source, shape, values)], shape, target))


def total_binary(b: Builder, op: str) -> Instance:
    element, (shape, shapes) = b.pick(*TOTAL_BINARY[op]), b.broadcast_shapes(2)
    return b.finish(b.op(op, [b.any_input(element, s) for s in shapes], shape, element))


def add_or_sub(b: Builder, op: str) -> Instance:
    element, (shape, shapes) = b.pick(*NUMBERS), b.broadcast_shapes(2)
    data = [b.anything(element, s) for s in shapes]
    if not is_float(element):
        data = [values >> 1 for values in data]
    operands = [b.input(element, s, values) for s, values in zip(shapes, data, strict=True)]
    return b.finish(b.op(op, operands, shape, element))


def mul(b: Builder, op: str) -> Instance:
    element, (shape, shapes) = b.pick("i8", "i16", "i32", "i32", *FLOATS), b.broadcast_shapes(2)
    shift = b.between(1, 62) if element == "i32" and b.chance(0.7) else 0
    # Only an unshifted product may wrap.
    spare_bits = max(0, (33 - shift) // 2) if shift else 0
    operands = [
        b.input(element, s, b.anything(element, s) >> spare_bits)
        if spare_bits
        else b.any_input(element, s)
        for s in shapes
    ]
    result = element if is_float(element) else "i32"
    return b.finish(b.op(op, [*operands, b.const("i8", [shift])], shape, result))


def divide(b: Builder, op: str) -> Instance:
    element = b.pick("i32", "i32", "i64") if b.release >= 22 else "i32"
    shape, (left, right) = b.broadcast_shapes(2)
    divisors = b.anything(element, right)
    x = b.input(element, left, negatable(b, element, left))
    y = b.input(element, right, np.where(divisors == 0, 3, divisors))
    return b.finish(b.op(op, [x, y], shape, element))


def power(b: Builder, op: str) -> Instance:
    element, (shape, (left, right)) = b.pick(*FLOATS), b.broadcast_shapes(2)
    x = b.input(element, left, b.within(element, left, 0.1, 4))
    y = b.input(element, right, b.within(element, right, -3, 3))
    return b.finish(b.op(op, [x, y], shape, element))


def shift(b: Builder, op: str) -> Instance:
    element, (shape, (left, right)) = b.pick(*INTEGERS), b.broadcast_shapes(2)
    x = b.any_input(element, left)
    amount = b.input(element, right, b.within(element, right, 0, width(element) - 1))
    attrs = {"round": b.chance()} if op == "arithmetic_right_shift" else {}
    return b.finish(b.op(op, [x, amount], shape, element, **attrs))


def compare(b: Builder, op: str) -> Instance:
    element, (shape, shapes) = b.pick(*NUMBERS), b.broadcast_shapes(2)
    values = b.few(element)
    operands = [b.input(element, s, b.among(values, s)) for s in shapes]
    if op in ("maximum", "minimum"):
        return b.finish(b.op(op, operands, shape, element, **nan_mode(b)))
    return b.finish(b.op(op, operands, shape, "i1"))


def select(b: Builder, op: str) -> Instance:
    element, (shape, (mask, *shapes)) = b.pick("i1", *INTEGERS, *FLOATS), b.broadcast_shapes(3)
    operands = [b.any_input("i1", mask), *(b.any_input(element, s) for s in shapes)]
    return b.finish(b.op(op, operands, shape, element))


GENERATORS = {
    **dict.fromkeys(TOTAL_UNARY, total_unary),
    **dict.fromkeys(REACH, function),
    "abs": absolute,
    "negate": negate,
    "clamp": clamp,
    "cast": cast,
    **dict.fromkeys(TOTAL_BINARY, total_binary),
    **dict.fromkeys(["add", "sub"], add_or_sub),
    "mul": mul,
    "intdiv": divide,
    "pow": power,
    **dict.fromkeys(["arithmetic_right_shift", "logical_left_shift", "logical_right_shift"], shift),
    **dict.fromkeys(["equal", "greater", "greater_equal", "maximum", "minimum"], compare),
    "select": select,
}

"""Unary and binary elementwise ops, comparisons, select and cast."""

from collections.abc import Sequence
from itertools import permutations, product

import numpy as np

from ..builder import Builder, Instance, Value
from ..draw import Shape, has_both_zeros, is_negative_zero, pair_up_specials
from ..elements import FLOATS, FP8, INTEGERS, Array, hold, is_float, limits, literal, width
from ..variants import Generator, Variant, each

NUMBERS = ("i32", "i64", *FLOATS)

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


def nan_attribute(nan_mode: str) -> dict[str, str]:
    return {} if nan_mode == "absent" else {"nan_mode": nan_mode}


def each_nan_mode(ops: str, generator: Generator, elements: Sequence[str]) -> list[Variant]:
    """Integers have no NaN, but may still carry the attribute."""
    integers = [element for element in elements if not is_float(element)]
    floats = [element for element in elements if is_float(element)]
    return [
        *each(ops, generator, element=integers, nan_mode=("absent", "IGNORE")),
        *each(ops, generator, element=floats, nan_mode=("absent", "PROPAGATE", "IGNORE")),
    ]


def negatable(b: Builder, element: str, shape: Shape) -> Array:
    values = b.anything(element, shape)
    return np.maximum(values, -limits(element)[1]) if element in ("i32", "i64") else values


def two_inputs(
    b: Builder, element: str, shapes: Sequence[Shape], data: Sequence[Array]
) -> list[Value]:
    """Writes the special pairs into `data`, if it holds floats."""
    if is_float(element):
        pair_up_specials(*data)
    return [b.input(element, shape, values) for shape, values in zip(shapes, data, strict=True)]


def total_unary(b: Builder, op: str, element: str) -> Instance:
    """An op that is defined on every value."""
    shape = b.shape()
    return b.finish(b.op(op, [b.any_input(element, shape)], shape, element))


def function(b: Builder, op: str, element: str) -> Instance:
    shape = b.shape()
    values = b.with_specials(element, b.within(element, shape, -REACH[op], REACH[op]))
    return b.finish(b.op(op, [b.input(element, shape, values)], shape, element))


def absolute(b: Builder, op: str, element: str) -> Instance:
    shape = b.shape()
    x = b.input(element, shape, negatable(b, element, shape))
    return b.finish(b.op(op, [x], shape, element))


def negate(b: Builder, op: str, element: str, zero_points: bool) -> Instance:
    shape = b.shape()
    x = b.input(element, shape, negatable(b, element, shape))
    operands = [x, b.zero_point(element, zero_points), b.zero_point(element, zero_points)]
    return b.finish(b.op(op, operands, shape, element))


def clamp(b: Builder, op: str, element: str, nan_mode: str) -> Instance:
    shape = b.shape()
    values = b.anything(element, shape)
    x = b.input(element, shape, values)

    def clamped(ends: Array) -> Value:
        low, high = (f"{literal(np.asarray(end), element)} : {element}" for end in ends)
        return b.op(op, [x], shape, element, min_val=low, max_val=high, **nan_attribute(nan_mode))

    anywhere = np.sort(b.few(element)[:2])
    around_zero = hold([-b.between(1, 9), b.between(1, 9)], element)
    from_zero = hold([0, 6], element)
    results = [clamped(anywhere), clamped(around_zero), clamped(from_zero)]
    # Only the last has a bound of 0.0 for a -0.0 to tie with.
    return b.finish(*results, either_zero={2: is_negative_zero(values)})


def cast(b: Builder, op: str, types: tuple[str, str]) -> Instance:
    source, target = types
    shape = b.shape()
    values = b.anything(source, shape)
    if is_float(source) and not is_float(target):
        # NaN has no integer. Ties take its place and that of many others.
        ties = b.within("i8", shape, -9, 9) + 0.5
        is_ordinary = np.isfinite(values) & (values != 0) & (np.abs(values) < 256)
        replaced = np.isnan(values) | (is_ordinary & b.anything("i1", shape))
        values = hold(np.where(replaced, ties, values), source)
    return b.finish(b.op(op, [b.input(source, shape, values)], shape, target))


def total_binary(b: Builder, op: str, element: str) -> Instance:
    """An op that is defined on every pair of values."""
    shape, shapes = b.broadcast_shapes(2)
    return b.finish(b.op(op, [b.any_input(element, s) for s in shapes], shape, element))


def add_or_sub(b: Builder, op: str, element: str) -> Instance:
    shape, shapes = b.broadcast_shapes(2)
    data = [b.anything(element, s) for s in shapes]
    if not is_float(element):
        data = [values >> 1 for values in data]
    return b.finish(b.op(op, two_inputs(b, element, shapes, data), shape, element))


def mul(b: Builder, op: str, element: str, shifted: bool) -> Instance:
    shape, shapes = b.broadcast_shapes(2)
    data = [b.anything(element, s) for s in shapes]
    shift = b.between(1, 62) if shifted else 0
    if shifted:
        # Only an unshifted product may wrap.
        spare_bits = max(0, (33 - shift) // 2)
        data = [values >> spare_bits for values in data]
    operands = [*two_inputs(b, element, shapes, data), b.const("i8", [shift])]
    result = element if is_float(element) else "i32"
    return b.finish(b.op(op, operands, shape, result))


def divide(b: Builder, op: str, element: str) -> Instance:
    shape, (left, right) = b.broadcast_shapes(2)
    divisors = b.anything(element, right)
    x = b.input(element, left, negatable(b, element, left))
    y = b.input(element, right, np.where(divisors == 0, 3, divisors))
    return b.finish(b.op(op, [x, y], shape, element))


def power(b: Builder, op: str, element: str) -> Instance:
    shape, (left, right) = b.broadcast_shapes(2)
    x = b.input(element, left, b.within(element, left, 0.1, 4))
    y = b.input(element, right, b.within(element, right, -3, 3))
    return b.finish(b.op(op, [x, y], shape, element))


def shift(b: Builder, op: str, element: str, **attrs: bool) -> Instance:
    shape, (left, right) = b.broadcast_shapes(2)
    x = b.any_input(element, left)
    amount = b.input(element, right, b.within(element, right, 0, width(element) - 1))
    return b.finish(b.op(op, [x, amount], shape, element, **attrs))


def compare(b: Builder, op: str, element: str) -> Instance:
    shape, shapes = b.broadcast_shapes(2)
    few = b.few(element)
    data = [b.among(few, s) for s in shapes]
    return b.finish(b.op(op, two_inputs(b, element, shapes, data), shape, "i1"))


def extreme(b: Builder, op: str, element: str, nan_mode: str) -> Instance:
    shape, shapes = b.broadcast_shapes(2)
    few = b.few(element)
    data = [b.among(few, s) for s in shapes]
    operands = two_inputs(b, element, shapes, data)
    result = b.op(op, operands, shape, element, **nan_attribute(nan_mode))
    ties = has_both_zeros(np.stack(np.broadcast_arrays(*data)), axis=0)[0]
    return b.finish(result, either_zero={0: ties})


def select(b: Builder, op: str, element: str) -> Instance:
    shape, (mask, *shapes) = b.broadcast_shapes(3)
    operands = [b.any_input("i1", mask), *(b.any_input(element, s) for s in shapes)]
    return b.finish(b.op(op, operands, shape, element))


VARIANTS = [
    *each("bitwise_not", total_unary, element=INTEGERS),
    *each("clz", total_unary, element=("i32", "i64")),
    *each("logical_not", total_unary, element=["i1"]),
    *each("ceil floor log reciprocal rsqrt", total_unary, element=FLOATS),
    *each(" ".join(REACH), function, element=FLOATS),
    *each("abs", absolute, element=NUMBERS),
    *each("negate", negate, element=(*INTEGERS, *FLOATS), zero_points=[False]),
    *each("negate", negate, element=["i8"], zero_points=[True]),
    *each_nan_mode("clamp", clamp, (*INTEGERS, *FLOATS)),
    *each("cast", cast, types=CASTS),
    *each("bitwise_and bitwise_or bitwise_xor", total_binary, element=INTEGERS),
    *each("logical_and logical_or logical_xor", total_binary, element=["i1"]),
    *each("add sub", add_or_sub, element=NUMBERS),
    *each("mul", mul, element=("i8", "i16", "i32", *FLOATS), shifted=[False]),
    *each("mul", mul, element=["i32"], shifted=[True]),
    *each("intdiv", divide, element=("i32", "i64")),
    *each("pow", power, element=FLOATS),
    *each("arithmetic_right_shift", shift, element=INTEGERS, round=(False, True)),
    *each("logical_left_shift logical_right_shift", shift, element=INTEGERS),
    *each("equal greater greater_equal", compare, element=NUMBERS),
    *each_nan_mode("maximum minimum", extreme, NUMBERS),
    *each("select", select, element=("i1", *INTEGERS, *FLOATS)),
]

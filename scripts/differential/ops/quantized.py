"""The fixed-point ops: rescale, apply_scale and table."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ..builder import Builder, Instance, Value
from ..draw import Shape
from ..elements import Array, limits, width
from ..variants import Variant, each

TARGETS = ("i8", "i16", "i32")
SIGNED = list(product(TARGETS, TARGETS))
FROM_I48 = list(product(["i48"], TARGETS))
# At most one side is unsigned, and then neither is wider than 16 bits.
UNSIGNED = [*product(("ui8", "ui16"), ("i8", "i16")), *product(("i8", "i16"), ("ui8", "ui16"))]

ROUNDINGS = ("SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND")
# DOUBLE_ROUND adds 2^30 before shifts above 31. With these, that changes one result in 4 or 8.
TELLING_SHIFTS = (32, 33)


def rounding_attribute(b: Builder, rounding: str) -> str:
    """INEXACT_ROUND allows an error, and the reference model makes one. Ours is exact."""
    return "SINGLE_ROUND" if b.pinned and rounding == "INEXACT_ROUND" else rounding


def rescale_zero_point(b: Builder, element: str) -> int:
    """One that is not zero, if the type may have such a one."""
    if element == "ui16":
        return 32768
    if width(element) == 8:
        return b.between(*limits(element)) or 1
    return 0


@dataclass(frozen=True)
class Scaling:
    """The data of one rescale."""

    values: Array
    multipliers: Array
    shifts: Array


def filling(b: Builder, types: tuple[str, str], scale: str, shape: Shape, count: int) -> Scaling:
    """Any values, with shifts that about fill the target but keep each result within 32 bits."""
    source, target = types
    value_bits = width(source) + 1
    product_bits = value_bits + width(scale) - 2
    least = max(2, value_bits if scale == "i32" else product_bits - 30)
    fills = product_bits - width(target)
    low, high = (min(62, max(least, fills + slack)) for slack in (-3, 3))
    return Scaling(
        values=b.within(source, shape, *limits(source)),
        multipliers=b.within(scale, [count], 0, limits(scale)[1]),
        shifts=b.within("i8", [count], low, high),
    )


def telling(b: Builder, source: str, zero_point: int, shape: Shape, count: int) -> Scaling:
    """Data on which the roundings differ. It stays near the zero point, so as not to saturate."""
    low, high = limits(source)
    return Scaling(
        values=b.within(source, shape, max(low, zero_point - 120), min(high, zero_point + 120)),
        multipliers=b.rng.integers(2**30, 2**31, [count]),
        shifts=b.within("i8", [count], *TELLING_SHIFTS),
    )


def rescale(
    b: Builder,
    op: str,
    types: tuple[str, str],
    scale: str,
    rounding: str,
    per_channel: bool,
    signless: bool = False,
    zero_points: bool = True,
) -> Instance:
    """With `signless`, only the op's flags say which side is unsigned."""
    source, target = types
    stored_source = source.removeprefix("u") if signless else source
    stored_target = target.removeprefix("u") if signless else target
    shape = b.shape(min_rank=1)
    if b.is_large:
        # A single channel would hide `per_channel`.
        shape[-1] = max(shape[-1], 2)
    if source == "i48":
        shape = [int(n) for n in shape]
    shape[-1] = int(shape[-1])
    count = shape[-1] if per_channel else 1
    input_zp = rescale_zero_point(b, source) if zero_points else 0
    output_zp = rescale_zero_point(b, target) if zero_points else 0

    def rescaled(data: Scaling) -> Value:
        operands = [
            b.input(stored_source, shape, data.values),
            b.const(scale, data.multipliers),
            b.const("i8", data.shifts),
            b.const(stored_source, np.array([input_zp])),
            b.const(stored_target, np.array([output_zp])),
        ]
        return b.op(
            op,
            operands,
            shape,
            stored_target,
            scale32=scale == "i32",
            per_channel=per_channel,
            rounding_mode=rounding_attribute(b, rounding),
            input_unsigned=source.startswith("u"),
            output_unsigned=target.startswith("u"),
        )

    results = [rescaled(filling(b, types, scale, shape, count))]
    if scale == "i32":
        results.append(rescaled(telling(b, source, input_zp, shape, count)))
    return b.finish(*results)


def apply_scale(b: Builder, op: str, rounding: str) -> Instance:
    shape = b.shape()

    def scaled(least: int, most: int) -> Value:
        reach = 1 << min(31, least - 1)
        operands = [
            b.input("i32", shape, b.within("i32", shape, -reach, reach - 1)),
            b.input("i32", shape, b.within("i32", shape, 0, limits("i32")[1])),
            b.input("i8", shape, b.within("i8", shape, least, most)),
        ]
        return b.op(op, operands, shape, "i32", rounding_mode=rounding_attribute(b, rounding))

    least = b.between(2, 27)
    return b.finish(scaled(least, least + 4), scaled(*TELLING_SHIFTS), scaled(31, 62))


def table(b: Builder, op: str, element: str) -> Instance:
    shape = b.shape()
    # The step between neighbours must fit 16 bits.
    entries = b.anything("i8", [256]) if element == "i8" else b.anything("i16", [513]) >> 1
    operands = [b.any_input(element, shape), b.const(element, entries)]
    return b.finish(b.op(op, operands, shape, "i8" if element == "i8" else "i32"))


def each_rescale(
    types: list[tuple[str, str]], scale: str, **options: tuple[bool, ...]
) -> list[Variant]:
    # Only a 32-bit multiplier may round twice.
    roundings = ROUNDINGS if scale == "i32" else ROUNDINGS[:2]
    modes = {"scale": [scale], "rounding": roundings, "per_channel": (False, True)}
    return each("rescale", rescale, types=types, **modes, **options)


VARIANTS = [
    *each_rescale(SIGNED + FROM_I48, "i16"),
    *each_rescale(SIGNED, "i32"),
    *each_rescale(UNSIGNED, "i16", signless=(False, True)),
    *each_rescale(UNSIGNED, "i32", signless=(False, True)),
    *each(
        "rescale",
        rescale,
        types=[("i8", "i8"), *UNSIGNED],
        scale=["i32"],
        rounding=["DOUBLE_ROUND"],
        per_channel=[False],
        zero_points=[False],
    ),
    *each("apply_scale", apply_scale, rounding=ROUNDINGS),
    *each("table", table, element=("i8", "i16")),
]

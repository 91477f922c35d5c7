"""The fixed-point ops: rescale, apply_scale and table."""

from itertools import product

from ..builder import Builder, Instance, Value
from ..elements import limits, width

# At most one side is unsigned, and then neither is wider than 16 bits.
RESCALES = [
    *product(("i8", "i16", "i32", "i48"), ("i8", "i16", "i32")),
    *product(("ui8", "ui16"), ("i8", "i16")),
    *product(("i8", "i16"), ("ui8", "ui16")),
]


def rescale_zero_point(b: Builder, element: str) -> Value:
    return b.const(element, [b.pick(0, 32768)]) if element == "ui16" else b.zero_point(element)


def rescale(b: Builder, op: str) -> Instance:
    (source, target), shape = b.pick(*RESCALES), b.shape(min_rank=1)
    scale32, per_channel = source != "i48" and b.chance(0.7), b.chance()
    if source == "i48":
        shape = [int(n) for n in shape]
    shape[-1] = int(shape[-1])
    channels = [shape[-1] if per_channel else 1]

    # Shifts that about fill the target, but keep every scaled value within 32 bits.
    scale = "i32" if scale32 else "i16"
    value_bits = width(source) + 1
    product_bits = value_bits + width(scale) - 2
    least = max(2, value_bits if scale32 else product_bits - 30)
    filling = product_bits - width(target)
    low, high = (min(62, max(least, filling + slack)) for slack in (-3, 3))

    operands = [
        b.input(source, shape, b.within(source, shape, *limits(source))),
        b.const(scale, b.within(scale, channels, 0, limits(scale)[1])),
        b.const("i8", b.within("i8", channels, low, high)),
        rescale_zero_point(b, source),
        rescale_zero_point(b, target),
    ]
    # INEXACT_ROUND allows an error, and the reference model makes one. The exact answer is wanted.
    inexact = "SINGLE_ROUND" if b.pinned else "INEXACT_ROUND"
    modes = ["SINGLE_ROUND", inexact, *["DOUBLE_ROUND"] * 2 * scale32]
    result = b.op(
        op,
        operands,
        shape,
        target,
        scale32=scale32,
        per_channel=per_channel,
        rounding_mode=b.pick(*modes),
        input_unsigned=source.startswith("u"),
        output_unsigned=target.startswith("u"),
    )
    return b.finish(result)


def apply_scale(b: Builder, op: str) -> Instance:
    shape, least = b.shape(), b.between(2, 40)
    reach = 1 << min(31, least - 1)
    operands = [
        b.input("i32", shape, b.within("i32", shape, -reach, reach - 1)),
        b.input("i32", shape, b.within("i32", shape, 0, limits("i32")[1])),
        b.input("i8", shape, b.within("i8", shape, least, b.pick(least + 4, 62))),
    ]
    mode = b.pick("SINGLE_ROUND", "DOUBLE_ROUND")
    return b.finish(b.op(op, operands, shape, "i32", rounding_mode=mode))


def table(b: Builder, op: str) -> Instance:
    shape = b.shape()
    if b.chance():
        element, result, entries = "i8", "i8", b.anything("i8", [256])
    else:
        # The step between neighbours must fit 16 bits.
        element, result, entries = "i16", "i32", b.anything("i16", [513]) >> 1
    return b.finish(
        b.op(op, [b.any_input(element, shape), b.const(element, entries)], shape, result)
    )


GENERATORS = {"rescale": rescale, "apply_scale": apply_scale, "table": table}

"""Ops on block-scaled data, with the scales in its type or as a tensor beside it."""

from math import prod

import numpy as np

from ..builder import Builder, Instance, Value
from ..draw import Shape
from ..elements import FP8, Array, hold
from ..variants import each
from .draft import FLOATS, newest
from .windows import window

BLOCK = 32
SCALE = "f8E8M0FNU"
INT8 = "!tosa.mxint8"
# The bits of each format, and the size above which a number rounds beyond its largest.
FORMATS = {
    "f8E4M3FN": (8, 464.0),
    "f8E5M2": (8, 61440.0),
    "f6E2M3FN": (6, 7.75),
    "f6E3M2FN": (6, 30.0),
    "f4E2M1FN": (4, 7.0),
    INT8: (8, 127.5 / 64),
}


def scaled(value: str, scales: str = "") -> str:
    return f"!tosa.block_scaled<BLOCK_SHAPE_{BLOCK}:{SCALE}:{value}{scales}>"


def of_scales(shape: Shape) -> list[int]:
    return [*shape[:-1], shape[-1] // BLOCK]


def block_shape(b: Builder) -> list[int]:
    """Its blocks are enough for each kind that `numbers_to_scale` makes."""
    return [b.size(2), b.between(10, 12) if b.is_large else 1, BLOCK * b.between(1, 2)]


def numbers_to_scale(b: Builder, element: str, value: str, shape: Shape) -> Array:
    """Blocks of all sizes. Some have a number at the edge of a scale, or a special one."""
    count = prod(shape) // BLOCK
    span = 6 if element in ("f16", *FP8) else 40
    blocks = b.rng.standard_normal([count, BLOCK]) * 2.0 ** b.rng.integers(-span, span, [count, 1])
    edge = FORMATS[value][1]
    for block, peak in zip(blocks, [edge, edge * (1 - 2**-23), -edge * (1 + 2**-23)], strict=False):
        # Multiples of a sixteenth of the peak's binade are ties in the narrow formats.
        block[:] = b.rng.integers(-15, 16, BLOCK) * 2.0 ** (np.floor(np.log2(edge)) - 4)
        block[b.between(0, BLOCK - 1)] = peak
    for block, special in zip(blocks[3:], [np.nan, np.inf, 3.3e38], strict=False):
        block[b.between(0, BLOCK - 1)] = special
    for block, factor in zip(blocks[6:], [0.0, 2.0**-128], strict=False):
        block[:] = b.rng.standard_normal(BLOCK) * factor
    return hold(blocks.reshape(shape), element)


def nested(items: Array) -> str:
    return "[" + ", ".join(map(nested, items)) + "]" if items.ndim else str(items)


def constant(b: Builder, value: str, codes: Array, scales: Array | None = None) -> Value:
    """From the bits of each element, and perhaps the scale of each block.

    Arm's translator misreads TOSA's own types unless their data is written as strings.
    """
    spelling = '"0x{:02X}"' if value == INT8 else "0x{:X}"
    data = nested(np.array([spelling.format(code) for code in codes.flat]).reshape(codes.shape))
    result = b.tensor(codes.shape, value if scales is None else scaled(value))
    own = result
    if scales is not None:
        listed = ", ".join(f"{scale:.17e}" for scale in scales.flat)
        own = b.tensor(codes.shape, scaled(value, f", {{{listed}}}"))
        data = f'"0x{codes.astype(np.uint8).tobytes().hex()}"'
    b.define([result], "const", [], values=f"dense<{data}> : {own.type}")
    return result


def any_codes(b: Builder, value: str, shape: Shape) -> Array:
    return b.rng.integers(0, 2 ** FORMATS[value][0], shape)


def to_blocks(b: Builder, x: Value, value: str) -> list[Value]:
    """The data and its scales."""
    results = [b.tensor(x.shape, value), b.tensor(of_scales(x.shape), SCALE)]
    b.define(results, "cast_to_block_scaled", [x], block_size="BLOCK_SIZE_32")
    return results


def from_blocks(b: Builder, pair: list[Value], element: str = "f32") -> Value:
    return b.op("cast_from_block_scaled", pair, pair[0].shape, element, block_size="BLOCK_SIZE_32")


def cast_to_type(b: Builder, op: str, element: str, into: str) -> Instance:
    shape = block_shape(b)
    x = b.input(element, shape, numbers_to_scale(b, element, into, shape))
    return b.finish(b.op(op, [b.op(op, [x], shape, scaled(into))], shape, "f32"))


def cast_from_type(b: Builder, op: str, blocks: str, into: str) -> Instance:
    shape = [int(size) for size in block_shape(b)]
    scales = 2.0 ** b.sprinkle(b.rng.integers(-20, 20, of_scales(shape)), [-127, 127])
    return b.finish(
        b.op(op, [constant(b, blocks, any_codes(b, blocks, shape), scales)], shape, into)
    )


def cast_to(b: Builder, op: str, element: str, into: str) -> Instance:
    """Shows the values under scales of 1, and the scales on values of 1."""
    shape = [int(size) for size in block_shape(b)]
    x = b.input(element, shape, numbers_to_scale(b, element, into, shape))
    data, scales = to_blocks(b, x, into)
    unit_scales = constant(b, SCALE, np.full(of_scales(shape), 127))
    ones = constant(b, "f8E4M3FN", np.full(shape, 0x38))
    return b.finish(from_blocks(b, [data, unit_scales]), from_blocks(b, [ones, scales]))


def cast_from(b: Builder, op: str, blocks: str, into: str) -> Instance:
    shape = [int(size) for size in block_shape(b)]
    exponents = b.sprinkle(b.rng.integers(100, 150, of_scales(shape)), [0, 254, 255])
    pair = [constant(b, blocks, any_codes(b, blocks, shape)), constant(b, SCALE, exponents)]
    return b.finish(from_blocks(b, pair, into))


def factor(b: Builder, op: str, value: str, shape: Shape) -> list[Value]:
    """Few enough bits, under close enough scales, that no order of adding products rounds."""
    numbers = b.rng.integers(-4, 4, shape, endpoint=True).astype(np.float32)
    numbers *= np.repeat(2.0 ** b.rng.integers(-1, 2, of_scales(shape)), BLOCK, axis=-1)
    if value not in FORMATS:
        return [b.input(value, shape, numbers)]
    x = b.input("f32", shape, numbers)
    if op.endswith("_block_scaled"):
        return to_blocks(b, x, value)
    return [b.op("cast", [x], shape, scaled(value))]


def zero_points(b: Builder, types: tuple[str, ...]) -> list[Value]:
    return [b.zero_point("f32" if it in FORMATS else it, wanted=False) for it in types]


def matmul(b: Builder, op: str, blocks: tuple[str, str]) -> Instance:
    batch, rows, columns = b.between(1, 3), b.size(9), b.size(20)
    inner = BLOCK * b.between(1, 3)
    left = factor(b, op, blocks[0], [batch, rows, inner])
    right = factor(b, op, blocks[1], [b.pick(batch, 1), columns, inner])
    shape = [batch, rows, columns]
    if op == "matmul_t":
        return b.finish(b.op(op, [*left, *right, *zero_points(b, blocks)], shape, "f32"))
    return b.finish(b.op(op, [*left, *right], shape, "f32", block_size="BLOCK_SIZE_32"))


def linear_layer(b: Builder, op: str, layer: str) -> Instance:
    """As an exporter leaves it: the weight is a constant of floats, which a fold can quantize."""
    rows, inner, columns = 5, 4 * BLOCK, 2 * BLOCK
    x = b.input("f32", [1, rows, inner], b.rng.standard_normal([1, rows, inner]))
    weight = b.const("f32", b.rng.standard_normal([1, inner, columns]) / 8)
    weight = b.op("transpose", [weight], [1, columns, inner], "f32", perms="array<i32: 0, 2, 1>")
    factors = [b.op("cast", [it], it.shape, scaled(layer)) for it in (x, weight)]
    product = b.op(op, [*factors, *zero_points(b, (layer, layer))], [1, rows, columns], "f32")
    bias = b.const("f32", b.rng.standard_normal([1, 1, columns]))
    return b.finish(b.op("add", [product, bias], product.shape, "f32"))


def convolution(b: Builder, op: str, blocks: tuple[str, str]) -> Instance:
    transposed = op == "transpose_conv2d"
    w = window(b, 3 if op == "conv3d" else 2, 1 if transposed else 2, transposed)
    batch, channels, filters = b.size(2), BLOCK * b.between(1, 2), b.between(2, 5)
    operands = [
        *factor(b, op, blocks[0], [batch, *w.input, channels]),
        *factor(b, op, blocks[1], [filters, *w.kernel, channels]),
        b.summable_input("f32", [b.pick(filters, 1)]),
    ]
    shape = [batch, *w.output, filters]
    if op == "conv2d_block_scaled":
        operands += map(b.const_shape, [w.pad, w.stride, w.dilation])
        return b.finish(b.op(op, operands, shape, "f32", block_size="BLOCK_SIZE_32"))
    operands += zero_points(b, blocks)
    geometry = {"out_pad": w.pad} if transposed else {"pad": w.pad, "dilation": w.dilation}
    return b.finish(b.op(op, operands, shape, "f32", acc_type="f32", stride=w.stride, **geometry))


def rearrangement(b: Builder, op: str) -> tuple[list[Value], list[int], dict[str, str | int]]:
    """The further operands, the result's shape and the attributes of an op on [2, 6, 64]."""
    match op:
        case "reshape" | "reshape_block_scaled":
            return [b.const_shape([3, 8, 32])], [3, 8, 32], {}
        case "row_gather" | "row_gather_block_scaled":
            indices = b.input("i32", [2, 3], b.within("i32", [2, 3], 0, 4))
            return [indices, b.const("i32", [2])], [2, 6, 64], {}
        case "slice":
            return [b.const_shape([1, 2, 32]), b.const_shape([1, 3, 32])], [1, 3, 32], {}
        case "tile":
            return [b.const_shape([1, 2, 2])], [2, 12, 128], {}
        case "transpose":
            return [], [6, 2, 64], {"perms": "array<i32: 1, 0, 2>"}
    axis = b.pick(2, 2, 1)
    sizes = [
        size * (2 if op == "concat" and at == axis else 1) for at, size in enumerate([2, 6, 64])
    ]
    return [], sizes, {"axis": axis}


def move(b: Builder, op: str, blocks: str) -> Instance:
    source = [2, 6, 64]
    x = b.input("f32", source, numbers_to_scale(b, "f32", blocks, source))
    others, shape, attrs = rearrangement(b, op)
    if op.endswith("_block_scaled"):
        results = [b.tensor(shape, blocks), b.tensor(of_scales(shape), SCALE)]
        b.define(results, op, [*to_blocks(b, x, blocks), *others], block_size="BLOCK_SIZE_32")
        return b.finish(from_blocks(b, results))
    data = [b.op("cast", [x], source, scaled(blocks))] * (2 if op == "concat" else 1)
    moved = b.op(op, [*data, *others], shape, scaled(blocks), **attrs)
    return b.finish(b.op("cast", [moved], shape, "f32"))


ALIKE = [(value, value) for value in FORMATS]
MIXED = [*ALIKE, ("f32", "f4E2M1FN"), (INT8, "bf16"), ("f8E4M3FN", "f6E2M3FN")]
MOVES = "concat reshape reverse row_gather slice tile transpose"

VARIANTS = [
    *each("cast", newest(cast_to_type), element=(*FLOATS, *FP8), into=FORMATS),
    *each("cast", newest(cast_from_type), blocks=FORMATS, into=(*FLOATS, *FP8)),
    *each("cast_to_block_scaled", newest(cast_to), element=("bf16", "f32"), into=FORMATS),
    *each("cast_from_block_scaled", newest(cast_from), blocks=FORMATS, into=("bf16", "f32")),
    *each("matmul_t", newest(matmul), blocks=MIXED),
    *each("matmul_t", newest(linear_layer), layer=("f4E2M1FN", "f6E2M3FN", INT8)),
    *each("matmul_t_block_scaled", newest(matmul), blocks=ALIKE),
    *each("conv2d conv3d transpose_conv2d", newest(convolution), blocks=MIXED),
    *each("conv2d_block_scaled", newest(convolution), blocks=ALIKE[:-1]),
    *each(MOVES, newest(move), blocks=("f4E2M1FN", INT8)),
    *each("reshape_block_scaled row_gather_block_scaled", newest(move), blocks=FORMATS),
]

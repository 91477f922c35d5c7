"""Ops that slide a window over an image: convolutions, pools and resize."""

from dataclasses import dataclass, field

import numpy as np

from ..builder import Builder, Instance, Value
from ..draw import has_both_zeros, is_negative_zero
from ..elements import FLOATS, FP8
from ..variants import each
from .elementwise import each_nan_mode, nan_attribute

# Input, weight, accumulator and result types.
CONVOLUTIONS = [
    ("i8", "i8", "i32", "i32"),
    ("i8", "i4", "i32", "i32"),
    ("i16", "i8", "i48", "i48"),
    *((element, element, "f16", "f16") for element in (*FP8, "f16")),
    *((element, element, "f32", element) for element in ("f16", "bf16", "f32")),
]

# Element and accumulator types.
AVERAGES = [
    *((element, "i32") for element in ("i8", "i16")),
    *((element, "f16") for element in (*FP8, "f16")),
    *((element, "f32") for element in ("f16", "bf16", "f32")),
]


@dataclass
class Window:
    """One entry for each spatial axis, and two in `pad`."""

    input: list[int] = field(default_factory=list)
    output: list[int] = field(default_factory=list)
    kernel: list[int] = field(default_factory=list)
    stride: list[int] = field(default_factory=list)
    dilation: list[int] = field(default_factory=list)
    pad: list[int] = field(default_factory=list)


def window(
    b: Builder, axes: int, max_dilation: int = 1, transposed: bool = False, least_kernel: int = 1
) -> Window:
    """Works back from the number of steps, since TOSA wants the last to end at the edge.

    A large window covers several elements, and takes several steps, along its first axis.
    """
    w = Window()
    while len(w.input) < axes:
        steps, kernel, stride = b.between(1, 5), b.between(least_kernel, 3), b.between(1, 3)
        dilation = b.between(1, max_dilation)
        pad = [b.between(-2 if transposed else 1 - kernel, kernel - 1) for _ in range(2)]
        pad = [-p if transposed else abs(p) for p in pad]
        span = (steps - 1) * stride + (kernel - 1) * dilation + 1
        size = span + sum(pad) if transposed else span - sum(pad)
        is_trivial = kernel < 2 or min(steps, size) < 4
        if size > 0 and not (is_trivial and b.is_large and not w.input):
            w.input.append(steps if transposed else size)
            w.output.append(size if transposed else steps)
            w.kernel.append(kernel)
            w.stride.append(stride)
            w.dilation.append(dilation)
            w.pad += pad
    return w


def convolution(
    b: Builder, op: str, types: tuple[str, ...], zero_points: bool, **attrs: bool
) -> Instance:
    element, weight, accumulator, result = types
    transposed = op == "transpose_conv2d"
    # Only here may `acc_type` be chosen. It shows on many terms that are far above the bias.
    widens_f16 = (element, accumulator) == ("f16", "f32")
    w = window(
        b,
        axes=3 if op == "conv3d" else 2,
        max_dilation=1 if transposed else 2,
        transposed=transposed,
        least_kernel=3 if widens_f16 else 1,
    )
    batch = b.size(2)
    channels = b.between(2 if b.is_large else 1, 4)
    filters = b.between(2 if b.is_large else 1, b.pick(3, 18))
    weights = [filters, *w.kernel, channels]
    if op == "depthwise_conv2d":
        weights, filters = [*w.kernel, channels, filters], channels * filters
    source = [batch, *w.input, channels]
    values = b.summable(element, source, accumulator)
    if widens_f16:
        values = values * 32
    bias = b.summable(result, [b.pick(filters, filters, 1)])
    operands = [
        b.input(element, source, values),
        b.summable_input(weight, weights, accumulator),
        b.input(result, bias.shape, bias),
        b.zero_point(element, zero_points),
        b.zero_point(weight, zero_points),
    ]
    geometry = {"out_pad": w.pad} if transposed else {"pad": w.pad, "dilation": w.dilation}
    shape = [batch, *w.output, filters]
    output = b.op(
        op, operands, shape, result, acc_type=accumulator, stride=w.stride, **geometry, **attrs
    )
    return b.finish(output, either_zero_in_linalg={0: is_negative_zero(bias)})


def pool(
    b: Builder, op: str, operands: list[Value], w: Window, shape: list[int], **attrs: str
) -> Value:
    """An adaptive pool has its window in operands, and any other in attributes."""
    geometry = {"kernel": w.kernel, "stride": w.stride, "pad": w.pad}
    element = operands[0].element
    if op.endswith("_adaptive"):
        return b.op(
            op, [*operands, *map(b.const_shape, geometry.values())], shape, element, **attrs
        )
    return b.op(op, operands, shape, element, **geometry, **attrs)


def average_pool(b: Builder, op: str, types: tuple[str, str], zero_points: bool) -> Instance:
    element, accumulator = types
    w = window(b, 2)
    batch = b.size(2)
    channels = b.between(1, 9)
    source = [batch, *w.input, channels]
    values = b.summable(element, source)
    if types == ("f16", "f32"):
        # The sums of this channel overflow f16, and its averages do not.
        values[..., 0] = b.within(element, source[:-1], 40_000, 60_000)
    operands = [
        b.input(element, source, values),
        b.zero_point(element, zero_points),
        b.zero_point(element, zero_points),
    ]
    shape = [batch, *w.output, channels]
    return b.finish(pool(b, op, operands, w, shape, acc_type=accumulator))


def max_pool(b: Builder, op: str, element: str, nan_mode: str) -> Instance:
    w = window(b, 2)
    batch = b.size(2)
    channels = b.between(16, 20) if b.is_large else b.between(1, 9)
    values = np.moveaxis(b.contests(element, channels, [batch, *w.input]), 0, -1).copy()
    x = b.input(element, [batch, *w.input, channels], values)
    shape = [batch, *w.output, channels]
    result = pool(b, op, [x], w, shape, **nan_attribute(nan_mode))
    return b.finish(result, either_zero={0: has_both_zeros(values, axis=(1, 2))})


def resize(b: Builder, op: str, element: str, mode: str) -> Instance:
    result = {"i8": "i32", "i16": "i48"}.get(element, element) if mode == "BILINEAR" else element
    axes: list[tuple[int, ...]] = []
    while len(axes) < 2:
        size, up, down = b.between(1, 5), b.between(1, 6), b.between(1, 4)
        start, end = b.between(-up, up - 1), b.between(-up, up - 1)
        steps, rest = divmod((size - 1) * up - start + end, down)
        # The modes differ only where a sample falls between two elements.
        interpolates = size > 1 and steps > 2 and down % up != 0
        if steps >= 0 and rest == 0 and (interpolates or axes or not b.is_large):
            axes.append((size, steps + 1, up, down, start, end))
    sizes, resized, ups, downs, offset, border = zip(*axes, strict=True)
    batch, channels = b.size(2), b.between(1, 4)
    operands = [
        b.summable_input(element, [batch, *sizes, channels]),
        b.const_shape([ups[0], downs[0], ups[1], downs[1]]),
        b.const_shape(offset),
        b.const_shape(border),
    ]
    return b.finish(b.op(op, operands, [batch, *resized, channels], result, mode=mode))


CONVS = "conv2d conv3d depthwise_conv2d transpose_conv2d"
OF_I8 = [types for types in CONVOLUTIONS if types[0] == "i8" or types[1] == "i8"]

VARIANTS = [
    *each(CONVS, convolution, types=CONVOLUTIONS, zero_points=[False]),
    *each(CONVS, convolution, types=OF_I8, zero_points=[True]),
    *each(CONVS, convolution, types=[("f32",) * 4], zero_points=[False], local_bound=[True]),
    *each("avg_pool2d", average_pool, types=AVERAGES, zero_points=[False]),
    *each("avg_pool2d", average_pool, types=[("i8", "i32")], zero_points=[True]),
    *each_nan_mode("max_pool2d", max_pool, ("i8", "i16", *FP8, "f16", "bf16", "f32")),
    *each("resize", resize, element=("i8", "i16", *FLOATS), mode=("NEAREST_NEIGHBOR", "BILINEAR")),
]

"""Ops that slide a window over an image: convolutions, pools and resize."""

from dataclasses import dataclass, field

from ..builder import Builder, Instance
from ..elements import FLOATS, FP8
from .elementwise import nan_mode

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
    *((element, "i32") for element in ("i8", "i8", "i16")),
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


def window(b: Builder, axes: int, max_dilation: int = 1, transposed: bool = False) -> Window:
    """Works back from the number of steps, since TOSA wants the last to end at the edge."""
    w = Window()
    while len(w.input) < axes:
        steps, kernel, stride = b.between(1, 5), b.between(1, 3), b.between(1, 3)
        dilation = b.between(1, max_dilation)
        pad = [b.between(-2 if transposed else 1 - kernel, kernel - 1) for _ in range(2)]
        pad = [-p if transposed else abs(p) for p in pad]
        span = (steps - 1) * stride + (kernel - 1) * dilation + 1
        size = span + sum(pad) if transposed else span - sum(pad)
        if size > 0:
            w.input.append(steps if transposed else size)
            w.output.append(size if transposed else steps)
            w.kernel.append(kernel)
            w.stride.append(stride)
            w.dilation.append(dilation)
            w.pad += pad
    return w


def convolution(b: Builder, op: str) -> Instance:
    element, weight, accumulator, result = b.pick(*CONVOLUTIONS)
    transposed = op == "transpose_conv2d"
    w = window(b, 3 if op == "conv3d" else 2, 1 if transposed else 2, transposed)
    batch, channels, filters = b.size(2), b.between(1, 4), b.between(1, b.pick(3, 18))
    weights = [filters, *w.kernel, channels]
    if op == "depthwise_conv2d":
        weights, filters = [*w.kernel, channels, filters], channels * filters
    operands = [
        b.summable_input(element, [batch, *w.input, channels]),
        b.summable_input(weight, weights),
        b.summable_input(result, [b.pick(filters, filters, 1)]),
        b.zero_point(element),
        b.zero_point(weight),
    ]
    geometry = {"out_pad": w.pad} if transposed else {"pad": w.pad, "dilation": w.dilation}
    shape = [batch, *w.output, filters]
    return b.finish(
        b.op(op, operands, shape, result, acc_type=accumulator, stride=w.stride, **geometry)
    )


def pool(b: Builder, op: str) -> Instance:
    w, batch, channels = window(b, 2), b.size(2), b.between(1, 9)
    source, shape = [batch, *w.input, channels], [batch, *w.output, channels]
    if op == "avg_pool2d":
        element, accumulator = b.pick(*AVERAGES)
        operands = [b.summable_input(element, source), b.zero_point(element), b.zero_point(element)]
        attrs = {"acc_type": accumulator}
    else:
        element = b.pick("i8", "i16", *FP8, *["f16", "bf16", "f32"] * 2)
        operands, attrs = [b.input(element, source, b.among(b.few(element), source))], nan_mode(b)
    return b.finish(
        b.op(op, operands, shape, element, kernel=w.kernel, stride=w.stride, pad=w.pad, **attrs)
    )


def resize(b: Builder, op: str) -> Instance:
    element, mode = b.pick("i8", "i16", *FLOATS), b.pick("NEAREST_NEIGHBOR", "BILINEAR")
    result = {"i8": "i32", "i16": "i48"}.get(element, element) if mode == "BILINEAR" else element
    axes: list[tuple[int, ...]] = []
    while len(axes) < 2:
        size, up, down = b.between(1, 5), b.between(1, 6), b.between(1, 4)
        start, end = b.between(-up, up - 1), b.between(-up, up - 1)
        steps, rest = divmod((size - 1) * up - start + end, down)
        if steps >= 0 and rest == 0:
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


GENERATORS = {
    **dict.fromkeys(["conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d"], convolution),
    **dict.fromkeys(["avg_pool2d", "max_pool2d"], pool),
    "resize": resize,
}

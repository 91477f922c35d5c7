"""Quantized ops at the sizes where an NPU's limits lie, which random small shapes do not reach.

Each variant spells out its geometry. Only the data is left to chance.
"""

import numpy as np

from .builder import Builder, Instance, Value
from .draw import Shape
from .elements import limits
from .variants import each

Pair = tuple[int, int]
SUMS = {"i8": "i32", "i16": "i48"}


def image(b: Builder, element: str, shape: Shape) -> Value:
    return b.input(element, shape, b.within(element, shape, *limits(element)))


def rescale(b: Builder, x: Value, into: str, multiplier: int, shift: int) -> Value:
    scale = "i16" if x.element == "i48" else "i32"
    zero_points = [b.const(element, [0]) for element in (x.element, into)]
    return b.op(
        "rescale",
        [x, b.const(scale, [multiplier]), b.const("i8", [shift]), *zero_points],
        x.shape,
        into,
        scale32=scale == "i32",
        per_channel=False,
        rounding_mode="SINGLE_ROUND",
        input_unsigned=False,
        output_unsigned=False,
    )


def requantized(b: Builder, sums: Value, element: str) -> Instance:
    return b.finish(rescale(b, sums, element, 12345, 23 if element == "i16" else 30))


def convolution(
    b: Builder,
    op: str,
    element: str,
    kernel: tuple[int, ...],
    stride: int,
    dilation: int = 1,
    pad: int = 0,
    batch: int = 1,
    channels: int = 3,
    steps: int = 3,
) -> Instance:
    axes = len(kernel)
    sizes = [(steps - 1) * stride + (size - 1) * dilation + 1 - pad for size in kernel]
    weights, filters = [2, *kernel, channels], 2
    if op == "depthwise_conv2d":
        weights, filters = [*kernel, channels, 2], 2 * channels
    operands = [
        image(b, element, [batch, *sizes, channels]),
        image(b, "i8", weights),
        b.summable_input(SUMS[element], [filters]),
        b.zero_point(element, True),
        b.zero_point("i8", False),
    ]
    geometry = {"pad": [pad, 0] * axes, "stride": [stride] * axes, "dilation": [dilation] * axes}
    shape = [batch, *[steps] * axes, filters]
    sums = b.op(op, operands, shape, SUMS[element], acc_type=SUMS[element], **geometry)
    return requantized(b, sums, element)


def transposed_convolution(
    b: Builder,
    op: str,
    element: str,
    size: Pair,
    kernel: Pair,
    stride: Pair,
    pad: int,
    batch: int = 1,
) -> Instance:
    sizes = [(n - 1) * s + k + 2 * pad for n, k, s in zip(size, kernel, stride, strict=True)]
    operands = [
        image(b, element, [batch, *size, 3]),
        image(b, "i8", [2, *kernel, 3]),
        b.summable_input(SUMS[element], [2]),
        b.zero_point(element, True),
        b.zero_point("i8", False),
    ]
    geometry = {"out_pad": [pad] * 4, "stride": stride}
    sums = b.op(op, operands, [batch, *sizes, 2], SUMS[element], acc_type=SUMS[element], **geometry)
    return requantized(b, sums, element)


def pool(
    b: Builder, op: str, element: str, kernel: Pair, stride: int, pad: int, batch: int = 1
) -> Instance:
    pads = [min(pad, size - 1) for size in kernel]
    sizes = [stride + size - before for size, before in zip(kernel, pads, strict=True)]
    x = image(b, element, [batch, *sizes, 2])
    geometry = {"kernel": kernel, "stride": [stride] * 2, "pad": [pads[0], 0, pads[1], 0]}
    shape = [batch, 2, 2, 2]
    if op == "max_pool2d":
        return b.finish(b.op(op, [x], shape, element, **geometry))
    zero_points = [b.zero_point(element, True) for _ in range(2)]
    return b.finish(b.op(op, [x, *zero_points], shape, element, acc_type="i32", **geometry))


def resize(
    b: Builder,
    op: str,
    element: str,
    mode: str,
    size: Pair,
    factor: Pair,
    grid: str,
    batch: int = 1,
) -> Instance:
    """The grids are those that exporters write."""
    scale, offset, border, sizes = [], [], [], []
    for n, times in zip(size, factor, strict=True):
        up, down, start, end = {
            "centres": (2 * times, 2, 1 - times, times - 1),
            "corners": (times, 1, 0, 0),
            "origin": (times, 1, 0, times - 1),
            "floor": (2 * times, 2, -times, times - 2),
            "down": (1, times, 0, -((n - 1) % times)),
        }[grid]
        scale += [up, down]
        offset.append(start)
        border.append(end)
        sizes.append(((n - 1) * up - start + end) // down + 1)
    operands = [image(b, element, [batch, *size, 3]), *map(b.const_shape, (scale, offset, border))]
    result = SUMS[element] if mode == "BILINEAR" else element
    resized = b.op(op, operands, [batch, *sizes, 3], result, mode=mode)
    if mode == "BILINEAR":
        bits = (scale[0] * scale[2] - 1).bit_length()
        unit = 14 if element == "i16" else 30
        resized = rescale(b, resized, element, 1 << unit, unit + bits)
    return b.finish(resized)


def along_axis(b: Builder, op: str, element: str, shape: Shape, axis: int) -> Instance:
    bound = 1000 if op == "reduce_sum" else limits(element)[1]
    x = b.input(
        element, shape, b.within(element, shape, max(-bound - 1, limits(element)[0]), bound)
    )
    left = {"argmax": [], "reverse": [shape[axis]]}.get(op, [1])
    result = [*shape[:axis], *left, *shape[axis + 1 :]]
    return b.finish(b.op(op, [x], result, "i32" if op == "argmax" else element, axis=axis))


def transpose(b: Builder, op: str, element: str, shape: Shape, order: Shape) -> Instance:
    perms = f"array<i32: {', '.join(map(str, order))}>"
    result = [shape[axis] for axis in order]
    return b.finish(b.op(op, [image(b, element, shape)], result, element, perms=perms))


def sliced_batch(b: Builder, op: str, shape: Shape) -> Instance:
    """One of three batches, as attention takes its queries from a fused projection."""
    bounds = [b.const_shape([1] + [0] * len(shape)), b.const_shape([1, *shape])]
    part = b.op(op, [image(b, "i8", [3, *shape]), *bounds], [1, *shape], "i8")
    batch = b.op("reshape", [part, b.const_shape(shape)], shape, "i8")
    return b.finish(rescale(b, batch, "i8", 1234567890, 31))


def matmul(b: Builder, op: str, element: str, sizes: tuple[int, int, int, int]) -> Instance:
    batch, rows, depth, columns = sizes
    operands = [
        image(b, element, [batch, rows, depth]),
        image(b, element, [batch, depth, columns]),
        *(b.zero_point(element, True) for _ in range(2)),
    ]
    return requantized(b, b.op(op, operands, [batch, rows, columns], SUMS[element]), element)


def masked(b: Builder, op: str, element: str, comparison: str, logic: str) -> Instance:
    """The truth values stay inside the model."""
    shape = [2, 5, 12]
    few = np.append(b.few("i32"), limits("i32"))
    x, y = (b.input("i32", shape, b.among(few, shape)) for _ in range(2))
    mask = b.op(comparison, [x, y], shape, "i1")
    some = b.op("reduce_any", [b.op("cast", [x], shape, "i1")], [2, 1, 12], "i1", axis=1)
    mask = b.op(logic, [mask, some], shape, "i1")
    mask = b.op("reverse", [b.op("logical_not", [mask], shape, "i1")], shape, "i1", axis=2)
    choices = [image(b, element, shape), image(b, element, [1, 1, 12])]
    return b.finish(b.op(op, [mask, *choices], shape, element))


DATA = ("i8", "i16")
CONVS = "conv2d depthwise_conv2d"
POOLS = "avg_pool2d max_pool2d"
MODES = ("NEAREST_NEIGHBOR", "BILINEAR")
GRIDS = ("centres", "corners", "origin", "floor")
TRANSPOSES = [
    ((2, 3, 2, 3, 2, 3), (5, 2, 0, 4, 1, 3)),
    ((70_000, 2), (1, 0)),
    ((2, 3, 20_000), (1, 0, 2)),
    ((2, 260, 260, 2), (0, 3, 1, 2)),
]
AXES = [((200,), 0), ((3, 1000), 1), ((2, 3, 4, 5), 3), ((1, 260, 260, 3), 3), ((2, 70_000), 0)]

# fmt: off
VARIANTS = [
    *each(CONVS, convolution, element=DATA, kernel=[(3, 3)], stride=(4, 5), pad=(0, 2)),
    *each(CONVS, convolution, element=DATA, kernel=[(3, 3)], stride=(1, 6), dilation=[3],
          batch=[2]),
    *each(CONVS, convolution, element=["i8"], kernel=[(65, 1), (1, 300)], stride=[1]),
    *each("conv2d", convolution, element=["i8"], kernel=[(1, 1)], stride=[1], steps=(1, 2),
          channels=[66_000]),
    *each("conv3d", convolution, element=DATA, kernel=[(1, 3, 3), (3, 3, 3)], stride=(1, 4),
          pad=[1]),
    *each("transpose_conv2d", transposed_convolution, element=DATA, size=[(4, 4), (1, 4)],
          kernel=[(3, 3), (1, 3)], stride=[(2, 2), (1, 2), (4, 3)], pad=[0]),
    *each("transpose_conv2d", transposed_convolution, element=DATA, size=[(4, 4)], kernel=[(3, 3)],
          stride=[(3, 3)], pad=(-1, 2), batch=[2]),
    *each(POOLS, pool, element=DATA, kernel=[(8, 8), (9, 9), (257, 1)], stride=(1, 4), pad=(0, 1)),
    *each("resize", resize, element=["i8"], mode=MODES, size=[(4, 5)],
          factor=[(2, 2), (3, 3), (16, 16), (2, 4), (1, 2)], grid=GRIDS),
    *each("resize", resize, element=DATA, mode=MODES, size=[(1, 1), (1, 5), (7, 6)],
          factor=[(4, 4)], grid=("centres", "down"), batch=[2]),
    *(variant for shape, axis in AXES for variant in [
        *each("argmax reverse reduce_min", along_axis, element=DATA, shape=[shape], axis=[axis]),
        *each("reduce_sum reduce_max", along_axis, element=["i32"], shape=[shape], axis=[axis]),
    ]),
    *(variant for shape, order in TRANSPOSES for variant in
        each("transpose", transpose, element=("i8", "i32"), shape=[shape], order=[order])),
    *each("slice", sliced_batch, shape=[(2, 3, 4, 5), (2, 2, 3, 4, 5)]),
    *each("matmul", matmul, element=DATA,
          sizes=[(2, 3, 4, 5), (1, 2, 66_000, 2), (1, 2, 2, 66_000)]),
    *each("select", masked, element=("i8", "i32"), comparison=("equal", "greater", "greater_equal"),
          logic=("logical_and", "logical_or", "logical_xor")),
]
# fmt: on

"""Small random models, each of which shows what one kind of operation costs on an NPU."""

from collections.abc import Callable, Sequence
from math import prod

import numpy as np

from differential.builder import Attribute, Builder, Value
from differential.draw import Shapes

UNIT = (1 << 30, 30)
ROUGH = (1_500_000_000, 38)


class Probe(Builder):
    """Some of its ends are the model's own, which the U85 keeps outside its SRAM."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed, Shapes.ANY, pinned=True, strict=True)
        self.pools: set[str] = set()

    def image(self, most: int = 40_000) -> list[int]:
        while True:
            height = self.pick(1, 1, 2, 3, 4, 7, 8, 12, 16, 24, 32, 48, 64, 96)
            width = self.pick(1, 2, 4, 7, 8, 12, 16, 24, 32, 48, 64, 128, 400)
            depth = self.pick(1, 3, 4, 8, 12, 16, 16, 24, 32, 32, 48, 64, 64, 96, 128, 256)
            if 500 < height * width * depth < most:
                return [1, height, width, depth]

    def pooled(self, x: Value) -> Value:
        """Behind a pool of one pixel, which fuses with nothing before it."""
        if x.name in self.pools:
            return x
        window: dict[str, Attribute] = {"kernel": [1, 1], "stride": [1, 1], "pad": [0] * 4}
        result = self.op("max_pool2d", [x], x.shape, "i8", **window)
        self.pools.add(result.name)
        return result

    def fenced(self, x: Value) -> Value:
        is_image = len(x.shape) == 4 and x.shape[0] == 1
        return self.pooled(x) if is_image and self.chance(0.7) else x

    def source(self, shape: Sequence[int]) -> Value:
        return self.fenced(self.input("i8", shape, np.zeros(shape)))

    def weights(self, shape: Sequence[int]) -> Value:
        """They are random, since Vela compresses them."""
        data = self.rng.integers(-127, 128, shape, np.int8).tobytes().hex()
        result = self.tensor(shape, "i8")
        self.define([result], "const", [], values=f'dense<"0x{data}"> : {result.type}')
        return result

    def rescale(self, x: Value, element: str, scale: tuple[int, int], channels: int = 1) -> Value:
        multipliers = self.const("i32", [scale[0] + i for i in range(channels)])
        zero_points = [self.const(it, [0]) for it in (x.element, element)]
        operands = [x, multipliers, self.const("i8", [scale[1]] * channels), *zero_points]
        flags = dict.fromkeys(["input_unsigned", "output_unsigned"], False)
        flags |= {"per_channel": channels > 1, "scale32": True}
        return self.op("rescale", operands, x.shape, element, rounding_mode="SINGLE_ROUND", **flags)

    def binary(self, a: Value, b: Value) -> Value:
        name = self.pick("add", "sub", "mul")
        scales = [UNIT, UNIT] if name == "mul" else [(1 << 30, 11), (1_500_000_000, 13)]
        if name == "sub" and self.chance(0.3):
            scales[1] = scales[0]
        operands = [self.rescale(x, "i32", scale) for x, scale in zip([a, b], scales, strict=True)]
        shift = [self.const("i8", [0])] if name == "mul" else []
        result = self.op(name, operands + shift, a.shape, "i32")
        return self.rescale(result, "i8", (1_500_000_000, 38 if name == "mul" else 50))

    def table(self, x: Value) -> Value:
        return self.op("table", [x, self.weights([256])], x.shape, "i8")

    def reshape(self, x: Value, shape: Sequence[int]) -> Value:
        return self.op("reshape", [x, self.const_shape(shape)], shape, x.element)

    def layer(
        self, op: str, x: Value, weights: list[int], shape: list[int], **attrs: Attribute
    ) -> Value:
        zero = self.const("i8", [0])
        bias = self.const("i32", self.rng.integers(-99, 99, shape[3]))
        operands = [x, self.weights(weights), bias, zero, zero]
        sums = self.op(op, operands, shape, "i32", acc_type="i32", **attrs)
        return self.rescale(sums, "i8", ROUGH, shape[3])


def window(
    b: Probe, image: list[int], size: int, dilation: int
) -> tuple[list[int], dict[str, Attribute]]:
    """The kernel and attributes of a window with "same" padding. Shrinks `image` to the result."""
    kernel = [size if length > 1 else 1 for length in image[1:3]]
    stride = b.pick(1, 1, 1, 2) if size > 1 and dilation == 1 else 1
    pad = []
    for axis, taps in enumerate(kernel, start=1):
        steps = -(-image[axis] // stride)
        total = (steps - 1) * stride + (taps - 1) * dilation + 1 - image[axis]
        pad += [total // 2, total - total // 2]
        image[axis] = steps
    return kernel, {"stride": [stride, stride], "pad": pad}


def convolution(b: Probe, is_depthwise: bool = False) -> Value:
    image = b.image(20_000)
    x = b.source(list(image))
    dilation = b.pick(1, 1, 1, 1, 1, 1, 2, 3, 4)
    kernel, attrs = window(
        b, image, b.pick(3, 3, 5) if is_depthwise else b.pick(1, 1, 3, 3, 5), dilation
    )
    attrs["dilation"] = [dilation if size > 1 else 1 for size in kernel]
    if is_depthwise:
        return b.layer("depthwise_conv2d", x, [*kernel, image[3], 1], image, **attrs)
    outputs = b.pick(4, 8, 12, 16, 24, 32, 64, 128)
    return b.layer("conv2d", x, [outputs, *kernel, image[3]], [*image[:3], outputs], **attrs)


def patches(b: Probe) -> Value:
    size, count, depth, outputs = b.pick(4, 8), b.between(2, 8), b.pick(1, 3, 16), b.pick(16, 48)
    x = b.source([1, size * count, size * count, depth])
    attrs: dict[str, Attribute] = {"stride": [size] * 2, "pad": [0] * 4, "dilation": [1, 1]}
    return b.layer("conv2d", x, [outputs, size, size, depth], [1, count, count, outputs], **attrs)


def transposed_convolution(b: Probe) -> Value:
    size, depth = b.pick(4, 8, 16), b.pick(16, 32, 64)
    outputs, kernel = b.pick(4, 16, 32), b.pick(2, 4)
    attrs: dict[str, Attribute] = {"stride": [2, 2], "out_pad": [1 - kernel // 2] * 4}
    x = b.source([1, size, size, depth])
    weights = [outputs, kernel, kernel, depth]
    return b.layer("transpose_conv2d", x, weights, [1, 2 * size, 2 * size, outputs], **attrs)


def matmul(b: Probe) -> Value:
    batches, rows = b.pick(1, 2, 4, 8), b.pick(1, 4, 16, 50, 64)
    depth, columns = b.pick(16, 24, 64, 256), b.pick(16, 50, 64, 256)
    shapes = [[batches, rows, depth], [batches, depth, columns]]
    operands = [b.reshape(b.source([1, *shape]), shape) for shape in shapes]
    zero = b.const("i8", [0])
    sums = b.op("matmul", [*operands, zero, zero], [batches, rows, columns], "i32")
    return b.reshape(b.rescale(sums, "i8", ROUGH), [1, *sums.shape])


def pool(b: Probe) -> Value:
    image = b.image()
    x = b.source(list(image))
    kernel, attrs = window(b, image, b.pick(3, 3, 5, 7), 1)
    return b.op("max_pool2d", [x], image, "i8", kernel=kernel, **attrs)


def resize(b: Probe) -> Value:
    factor, size, depth = b.pick(2, 2, 4), b.pick(4, 8, 12, 24), b.pick(3, 8, 16, 64)
    geometry = [[2 * factor, 2] * 2, [1 - factor] * 2, [factor - 1] * 2]
    operands = [b.source([1, size, size, depth]), *map(b.const_shape, geometry)]
    shape = [1, size * factor, size * factor, depth]
    return b.op("resize", operands, shape, "i8", mode="NEAREST_NEIGHBOR")


def reduction(b: Probe) -> Value:
    image = b.image()
    axis = b.pick(*(axis for axis in (1, 2, 3, 3) if image[axis] > 1))
    shape = [1 if index == axis else size for index, size in enumerate(image)]
    if b.chance():
        return b.op("reduce_max", [b.source(image)], shape, "i8", axis=axis)
    sums = b.op("reduce_sum", [b.rescale(b.source(image), "i32", UNIT)], shape, "i32", axis=axis)
    return b.rescale(sums, "i8", ROUGH)


def second_operand(b: Probe, first: Value) -> Value:
    partial = [b.pick(size, 1) for size in first.shape]
    others: list[Callable[[], Value]] = [
        lambda: b.source(first.shape),
        lambda: b.source(partial),
        lambda: b.weights(partial),
    ]
    return b.pick(*others)()


def elementwise(b: Probe) -> Value:
    x = convolution(b) if b.chance(1 / 3) else b.source(b.image())
    for _ in range(b.pick(1, 1, 2, 3)):
        x = b.table(x) if b.chance(0.2) else b.binary(x, second_operand(b, x))
    return x


def lookup(b: Probe) -> Value:
    x = b.source(b.image())
    x = b.op("reverse", [x], x.shape, "i8", axis=1) if x.shape[1] > 1 and b.chance(0.2) else x
    return b.table(x) if b.chance() else b.rescale(x, "i8", (1_500_000_000, 31))


def transpose(b: Probe) -> Value:
    is_image = b.chance(0.8)
    shape = b.image() if is_image else [b.pick(2, 4, 8, 12) for _ in range(b.pick(4, 4, 5))]
    perms = [0, *b.rng.permutation(3) + 1] if is_image else list(b.rng.permutation(len(shape)))
    moved = [axis for axis in perms if shape[axis] > 1]
    if prod(shape) > 100_000 or prod(shape) % 32 or moved == sorted(moved):
        return transpose(b)
    # The reshapes keep it from fusing into a pool.
    flat = [1, 2, prod(shape) // 32, 16]
    x = b.source(shape) if b.chance(0.2) else b.reshape(b.pooled(b.source(flat)), shape)
    order = f"array<i32: {', '.join(map(str, perms))}>"
    y = b.op("transpose", [x], [shape[axis] for axis in perms], "i8", perms=order)
    return y if b.chance(0.2) else b.pooled(b.reshape(y, flat))


def copy(b: Probe) -> Value:
    image = b.image(20_000)
    axis = b.between(1, 3)
    x = b.source(image)
    times = [b.pick(2, 3) if index == axis else 1 for index in range(4)]
    shape = [size * count for size, count in zip(image, times, strict=True)]
    match b.pick("concat", "tile", "pad"):
        case "concat":
            return b.op("concat", [x] * times[axis], shape, "i8", axis=axis)
        case "tile":
            return b.op("tile", [x, b.const_shape(times)], shape, "i8")
    padding = [b.pick(0, 2, 8) if index // 2 == axis else 0 for index in range(8)]
    shape = [size + sum(padding[2 * i : 2 * i + 2]) for i, size in enumerate(image)]
    return b.op("pad", [x, b.const_shape(padding), b.const("i8", [7])], shape, "i8")


# Each with its share of the probes.
KINDS: dict[str, tuple[int, Callable[[Probe], Value]]] = {
    "convolution": (4, convolution),
    "depthwise": (2, lambda b: convolution(b, is_depthwise=True)),
    "patches": (1, patches),
    "transposed convolution": (1, transposed_convolution),
    "matmul": (1, matmul),
    "pool": (1, pool),
    "resize": (1, resize),
    "reduction": (2, reduction),
    "elementwise": (4, elementwise),
    "lookup": (1, lookup),
    "transpose": (4, transpose),
    "copy": (2, copy),
}


def probe(kind: str, seed: int) -> str:
    b = Probe(f"{kind} {seed}")
    return b.finish(b.fenced(KINDS[kind][1](b))).text

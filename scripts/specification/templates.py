"""Each op in a valid form, for any element types, and with any one of its measures changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from .instance import BLOCK, SCALE, SCALED, Attribute, Instance, Shape, Tensor, Value, number, spell

# The element type that each of an op's type variables stands for. `-` is an absent scale.
Types = Mapping[str, str]


@dataclass(frozen=True)
class Measures:
    """What levels limit. A window has its measures along the spatial axis `axis`."""

    rank: int = 3
    axis: int = 0
    kernel: int = 2
    dilation: int = 1
    stride: int = 1
    pad_before: int = 0
    pad_after: int = 0
    scale: int = 2
    count: int = 2
    length: int = 2
    nesting: int = 1

    def shape(self) -> list[int]:
        """One whole block."""
        return [*[1] * (self.rank - 1), BLOCK][: self.rank]

    def along(self, axes: int, size: int) -> list[int]:
        return [size if axis == self.axis else 1 for axis in range(axes)]

    def pads(self, axes: int) -> list[int]:
        pads = [0] * 2 * axes
        pads[2 * self.axis : 2 * self.axis + 2] = self.pad_before, self.pad_after
        return pads

    def window(self, axes: int) -> tuple[list[int], list[int]]:
        """The spatial sizes of an input and of a result that suit the window."""
        reach = (self.kernel - 1) * self.dilation + 1
        size = reach + self.stride
        padding = self.pad_before + self.pad_after
        return self.along(axes, size), self.along(axes, 2 + padding // self.stride)


@dataclass(frozen=True)
class Template:
    variables: tuple[str, ...]
    build: Callable[[str, Types, Measures], Instance]


def zero_point(types: Types, name: str, owner: str) -> Tensor:
    """Of the type that a row of tosa.xml gives it, or else of the one that goes with its owner."""
    usual = "fp32" if types[owner].startswith(SCALED) else types[owner]
    return Tensor(types.get(name, usual), [1], splat=0)


def block_size(size: int = BLOCK) -> dict[str, Attribute]:
    return {"block_size": f"#tosa.block_size<BLOCK_SIZE_{size}>"}


def with_scales(element: str, scale: str, shape: list[int]) -> list[Value]:
    scales = [*shape[:-1], shape[-1] // BLOCK]
    return [Tensor(element, shape), *([] if scale == "-" else [Tensor(scale, scales)])]


def unary(op: str, t: Types, m: Measures) -> Instance:
    x = Tensor(t["in_out"], m.shape())
    if op == "negate":
        return Instance(op, [x, *[zero_point(t, "zp", "in_out")] * 2], [x])
    attributes: dict[str, Attribute] = {"axis": 0} if op.startswith(("reduce", "reverse")) else {}
    if op == "clamp":
        attributes = {"min_val": number(x.element, 0), "max_val": number(x.element, 1)}
    return Instance(op, [x], [x], attributes)


def binary(op: str, t: Types, m: Measures) -> Instance:
    x = Tensor(t["in_out"], m.shape())
    condition = [Tensor("bool", x.shape)] if op == "select" else []
    rounds = op == "arithmetic_right_shift"
    return Instance(op, [*condition, x, x], [x], {"round": "false"} if rounds else {})


def converting(op: str, t: Types, m: Measures) -> Instance:
    x = Tensor(t["in"], m.shape())
    result = Tensor(t["out"], m.shape())
    match op:
        case "cast":
            return Instance(op, [x], [result])
        case "mul":
            return Instance(op, [x, x, Tensor("i8", [1], splat=0)], [result])
        case "table":
            entries = Tensor(t["table"], [256 if x.element == "i8" else 513], splat=0)
            return Instance(op, [x, entries], [result])
        case "argmax" | "argmin":
            return Instance(op, [x], [Tensor(t["out"], m.shape()[1:])], {"axis": 0})
    return Instance(op, [x, x], [result])


def rescale(op: str, t: Types, m: Measures) -> Instance:
    is_wide = t["in"] != "i48"
    operands = [
        Tensor(t["in"], m.shape()),
        Tensor("i32" if is_wide else "i16", [1], splat=1),
        Tensor("i8", [1], splat=2),
        zero_point(t, "in_zp", "in"),
        zero_point(t, "out_zp", "out"),
    ]
    attributes = {
        "scale32": str(is_wide).lower(),
        "rounding_mode": "#tosa.rounding_mode<SINGLE_ROUND>",
        **dict.fromkeys(["per_channel", "input_unsigned", "output_unsigned"], "false"),
    }
    return Instance(op, operands, [Tensor(t["out"], m.shape())], attributes)


def convolution(op: str, t: Types, m: Measures) -> Instance:
    axes = 3 if op == "conv3d" else 2
    image, output = m.window(axes)
    kernel = m.along(axes, m.kernel)
    source = [1, *image, BLOCK]
    weight = [*kernel, BLOCK, 1] if op == "depthwise_conv2d" else [BLOCK, *kernel, BLOCK]
    bias = Tensor(t["out"], [BLOCK])
    window = {
        "pad": m.pads(axes),
        "stride": m.along(axes, m.stride),
        "dilation": m.along(axes, m.dilation),
    }
    if op == "transpose_conv2d":
        source = [1, *m.along(axes, 2), BLOCK]
        output = m.along(axes, m.stride + m.kernel + m.pad_before + m.pad_after)
        window = {"out_pad": window["pad"], "stride": window["stride"]}
    results = [Tensor(t["out"], [1, *output, BLOCK])]
    if op == "conv2d_block_scaled":
        data = with_scales(t["in"], t["scale"], source) + with_scales(t["weight"], SCALE, weight)
        return Instance(op, [*data, bias, *map(Shape, window.values())], results, block_size())
    zero_points = [zero_point(t, "in_zp", "in"), zero_point(t, "weight_zp", "weight")]
    operands = [Tensor(t["in"], source), Tensor(t["weight"], weight), bias, *zero_points]
    return Instance(op, operands, results, {**window, "acc_type": spell(t["acc"])})


def pool(op: str, t: Types, m: Measures) -> Instance:
    image, output = m.window(2)
    operands: list[Value] = [Tensor(t["in_out"], [1, *image, BLOCK])]
    attributes: dict[str, Attribute] = {}
    if op.startswith("avg"):
        operands += [zero_point(t, "zp", "in_out")] * 2
        attributes["acc_type"] = spell(t["acc"])
    window = {"kernel": m.along(2, m.kernel), "stride": m.along(2, m.stride), "pad": m.pads(2)}
    if op.endswith("adaptive"):
        operands += map(Shape, window.values())
    else:
        attributes.update(window)
    return Instance(op, operands, [Tensor(t["in_out"], [1, *output, BLOCK])], attributes)


def matrix_product(op: str, t: Types, m: Measures) -> Instance:
    left = [2, 3, BLOCK]
    right = [2, BLOCK, 2 * BLOCK] if op == "matmul" else [2, 2 * BLOCK, BLOCK]
    results = [Tensor(t["out"], [2, 3, 2 * BLOCK])]
    if op == "matmul_t_block_scaled":
        data = with_scales(t["A"], t["scale"], left) + with_scales(t["B"], SCALE, right)
        return Instance(op, data, results, block_size())
    zero_points = [zero_point(t, "A_zp", "A"), zero_point(t, "B_zp", "B")]
    return Instance(op, [Tensor(t["A"], left), Tensor(t["B"], right), *zero_points], results)


def fourier(op: str, t: Types, m: Measures) -> Instance:
    height, width = m.along(2, m.kernel)
    x = Tensor(t["in_out"], [1, height, width])
    if op == "fft2d":
        return Instance(op, [x, x], [x, x], {"inverse": "false"})
    return Instance(op, [x], [Tensor(x.element, [1, height, width // 2 + 1])] * 2)


def resize(op: str, t: Types, m: Measures) -> Instance:
    up_y, up_x = m.along(2, m.scale)
    x = Tensor(t["in"], [1, 2, 2, BLOCK])
    operands: list[Value] = [x, Shape([up_y, 1, up_x, 1]), Shape([0, 0]), Shape([0, 0])]
    result = Tensor(t["out"], [1, up_y + 1, up_x + 1, BLOCK])
    return Instance(op, operands, [result], {"mode": f"#tosa.resize_mode<{t['mode']}>"})


def layout(op: str, t: Types, m: Measures) -> Instance:
    shape = m.shape()
    x = Tensor(t["in_out"], shape)
    doubled = Tensor(x.element, [*shape[:-1], 2 * BLOCK])
    zeros = [0] * (m.rank - 1)
    match op:
        case "concat":
            joined = Tensor(x.element, [*shape[:-1], m.count * BLOCK])
            return Instance(op, [x] * m.count, [joined], {"axis": m.rank - 1})
        case "pad":
            padding = Shape([*zeros, *zeros, 0, BLOCK])
            return Instance(op, [x, padding, Tensor(x.element, [1], splat=1)], [doubled])
        case "reshape":
            return Instance(op, [x, Shape(shape)], [x])
        case "slice":
            return Instance(op, [doubled, Shape([*zeros, BLOCK]), Shape(shape)], [x])
        case "tile":
            return Instance(op, [x, Shape([*shape[:-1], 2])], [doubled])
    return Instance(op, [x], [x], {"perms": list(range(m.rank))})


def indexing(op: str, t: Types, m: Measures) -> Instance:
    scale = t.get("scale", "-")
    values = with_scales(t["in_out"], scale, [2, 5, BLOCK])
    indices = Tensor(t["index"], [2, 3])
    picked = with_scales(t["in_out"], scale, [2, 6 if op.startswith("row") else 3, BLOCK])
    if op == "gather":
        return Instance(op, [*values, indices], picked)
    if op == "scatter":
        return Instance(op, [*values, indices, *picked], values)
    attributes = {} if op == "row_gather" else block_size(1 if scale == "-" else BLOCK)
    return Instance(op, [*values, indices, Tensor("i32", [1], splat=2)], picked, attributes)


def block_scaled(op: str, t: Types, m: Measures) -> Instance:
    shape = m.shape()
    if op == "reshape_block_scaled":
        data = with_scales(t["in_out"], t["scale"], shape)
        return Instance(op, [*data, Shape(shape)], data, block_size(BLOCK if data[1:] else 1))
    if op == "cast_to_block_scaled":
        data = with_scales(t["out"], t["scale"], shape)
        return Instance(op, [Tensor(t["in"], shape)], data, block_size())
    data = with_scales(t["in"], t["scale"], shape)
    return Instance(op, data, [Tensor(t["out"], shape)], block_size())


def constant(op: str, t: Types, m: Measures) -> Instance:
    result = Tensor(t["out"], m.shape(), splat=1)
    return Instance(op, [], [result], {"values": result.values()})


def variable(op: str, t: Types, m: Measures) -> Instance:
    element = t["out" if op == "variable_read" else "in"]
    x = Tensor(element, m.shape())
    attributes = {"sym_name": '"v"', "var_shape": Shape(m.shape()).values(), "type": spell(element)}
    declaration = Instance("variable", [], [], attributes)
    if op == "variable":
        return declaration
    operands, results = ([x], []) if op == "variable_write" else ([], [x])
    return Instance(op, operands, results, {"name": '"v"'}, "", declaration.generic_form())


def shape_op(op: str, t: Types, m: Measures) -> Instance:
    sizes = Shape([2] * m.length)
    match op:
        case "const_shape":
            return Instance(op, [], [sizes], {"values": sizes.values()})
        case "dim":
            return Instance(op, [Tensor(t["in"], m.shape())], [Shape([1])], {"axis": 0})
        case "assert_equal_shape":
            return Instance(op, [sizes, sizes], [], {"allow_broadcast": "false"})
        case "concat_shape":
            return Instance(op, [sizes] * m.count, [Shape([2] * m.length * m.count)])
        case "slice_shape":
            return Instance(op, [sizes, *[Tensor("i32", [1], splat=1)] * 2], [Shape([2])])
    return Instance(op, [sizes] * (1 if op.startswith(("exp2", "log2")) else 2), [sizes])


def control(op: str, t: Types, m: Measures) -> Instance:
    """Every value is a flag, so that any of them can be a condition."""
    flag = Tensor("bool", [1] * m.rank)
    flags = [flag] * m.count
    if op == "custom":
        names = ["operator_name", "domain_name", "implementation_attrs"]
        return Instance(op, flags, flags, dict.fromkeys(names, '"x"'))
    prefix = f"%n{m.nesting}_"
    arguments = [f"{prefix}{index}" for index in range(m.count)]

    def region(inner: str, yielded: list[str]) -> str:
        declared = ", ".join(f"{name}: {flag.type()}" for name in arguments)
        returned = Instance("yield", [flag] * len(yielded), []).generic_form(operands=yielded)
        return f"{{ ^bb0({declared}): {inner} {returned} }}"

    inner = ""
    if m.nesting > 1:
        nested = control(op, t, replace(m, nesting=m.nesting - 1))
        inner = nested.generic_form(f"{prefix}r", arguments[:1] * len(nested.operands))
    if op == "cond_if":
        regions = f"({region(inner, arguments)}, {region('', arguments)})"
        return Instance(op, [flag, *flags], flags, {}, regions)
    return Instance(
        op, flags, flags, {}, f"({region('', arguments[:1])}, {region(inner, arguments)})"
    )


FAMILIES = [
    (unary, "in_out", "abs bitwise_not ceil clamp clz cos erf exp floor identity log logical_not"),
    (unary, "in_out", "negate reciprocal reverse rsqrt sigmoid sin tanh reduce_all reduce_any"),
    (unary, "in_out", "reduce_max reduce_min reduce_product reduce_sum"),
    (binary, "in_out", "add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor intdiv"),
    (binary, "in_out", "logical_and logical_left_shift logical_or logical_right_shift logical_xor"),
    (binary, "in_out", "maximum minimum pow select sub"),
    (converting, "in out", "argmax argmin cast equal greater greater_equal mul"),
    (converting, "in table out", "table"),
    (rescale, "in out", "rescale"),
    (convolution, "in weight out acc", "conv2d conv3d depthwise_conv2d transpose_conv2d"),
    (convolution, "in scale weight out", "conv2d_block_scaled"),
    (pool, "in_out acc", "avg_pool2d avg_pool2d_adaptive"),
    (pool, "in_out", "max_pool2d max_pool2d_adaptive"),
    (matrix_product, "A B out", "matmul matmul_t"),
    (matrix_product, "A B scale out", "matmul_t_block_scaled"),
    (fourier, "in_out", "fft2d rfft2d"),
    (resize, "in out mode", "resize"),
    (layout, "in_out", "concat pad reshape slice tile transpose"),
    (indexing, "in_out index", "gather row_gather scatter"),
    (indexing, "in_out index scale", "row_gather_block_scaled"),
    (block_scaled, "in scale out", "cast_from_block_scaled cast_to_block_scaled"),
    (block_scaled, "in_out scale", "reshape_block_scaled"),
    (constant, "out", "const"),
    (variable, "in", "variable variable_write"),
    (variable, "out", "variable_read"),
    (shape_op, "in", "dim"),
    (shape_op, "", "add_shape assert_equal_shape concat_shape const_shape div_ceil_shape"),
    (shape_op, "", "div_floor_shape exp2_shape log2_ceil_shape log2_floor_shape max_shape"),
    (shape_op, "", "min_shape mod_shape mul_shape slice_shape sub_shape"),
    (control, "", "cond_if custom while_loop"),
]
TEMPLATES = {
    op: Template(tuple(variables.split()), build)
    for build, variables, ops in FAMILIES
    for op in ops.split()
}


def instance(op: str, types: Types, measures: Measures | None = None) -> Instance:
    return TEMPLATES[op].build(op, types, measures or Measures())

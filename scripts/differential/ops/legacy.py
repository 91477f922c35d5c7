"""Ops that TOSA 1.0 dropped or renamed, each in the syntax of a release that has it."""

from ..builder import Builder, Instance
from ..draw import is_negative_zero
from ..elements import FLOATS
from ..variants import each
from .elementwise import divide
from .reductions import reduce_product


def fully_connected(b: Builder, op: str, types: tuple[str, str], zero_points: bool) -> Instance:
    b.release = 19
    element, result = types
    batch, inner, outer = b.size(), b.between(1, 20), b.between(1, 20)
    bias = b.summable(result, [outer])
    operands = [
        b.summable_input(element, [batch, inner]),
        b.summable_input(element, [outer, inner]),
        b.input(result, [outer], bias),
    ]
    attrs = {}
    if element == "i8":
        input_zp = b.between(1, 127) if zero_points else 0
        weight_zp = b.between(-128, -1) if zero_points else 0
        entries = f"input_zp = {input_zp}, weight_zp = {weight_zp}"
        attrs["quantization_info"] = f"#tosa.conv_quant<{entries}>"
    output = b.op(op, operands, [batch, outer], result, **attrs)
    return b.finish(output, either_zero_in_linalg={0: is_negative_zero(bias)})


RENAMED = {"div": (17, divide), "int_div": (19, divide), "reduce_prod": (19, reduce_product)}


def renamed(b: Builder, op: str, element: str) -> Instance:
    b.release, generator = RENAMED[op]
    # LLVM 17 cannot lower a broadcast that is only known at run time.
    b.has_dynamic_sizes &= b.release > 17
    return generator(b, op, element)


FULLY_CONNECTED = [("i8", "i32"), ("f16", "f16"), ("f32", "f32")]

VARIANTS = [
    *each("fully_connected", fully_connected, types=FULLY_CONNECTED, zero_points=[False]),
    *each("fully_connected", fully_connected, types=[("i8", "i32")], zero_points=[True]),
    *each("div int_div", renamed, element=["i32"]),
    *each("reduce_prod", renamed, element=FLOATS),
]

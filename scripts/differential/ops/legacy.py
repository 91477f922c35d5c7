"""Ops that TOSA 1.0 dropped or renamed, each in the syntax of a release that has it."""

from ..builder import Builder, Instance
from .elementwise import divide
from .reductions import reduce_product


def fully_connected(b: Builder, op: str) -> Instance:
    b.release = 19
    element, result = b.pick(("i8", "i32"), ("f16", "f16"), ("f32", "f32"))
    batch, inner, outer = b.size(), b.between(1, 20), b.between(1, 20)
    operands = [
        b.summable_input(element, [batch, inner]),
        b.summable_input(element, [outer, inner]),
        b.summable_input(result, [outer]),
    ]
    zero_points = f"input_zp = {b.between(-128, 127)}, weight_zp = {b.between(-128, 127)}"
    attrs = {"quantization_info": f"#tosa.conv_quant<{zero_points}>"} if element == "i8" else {}
    return b.finish(b.op(op, operands, [batch, outer], result, **attrs))


RENAMED = {"div": (17, divide), "int_div": (19, divide), "reduce_prod": (19, reduce_product)}


def renamed(b: Builder, op: str) -> Instance:
    b.release, generator = RENAMED[op]
    # LLVM 17 cannot lower a broadcast that is only known at run time.
    b.has_dynamic_sizes &= b.release > 17
    return generator(b, op)


GENERATORS = {"fully_connected": fully_connected, **dict.fromkeys(RENAMED, renamed)}

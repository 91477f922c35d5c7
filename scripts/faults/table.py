"""The faults: one or more for each mode of each op, and one for each element type."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import edits
from .edits import Edit, repeat_first, replace, set_attribute, zero_constant

NO_FAULT = "none"

CONVOLUTIONS = ("conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d")
WITH_NAN_MODE = ("clamp", "maximum", "minimum", "reduce_max", "reduce_min", "argmax", "max_pool2d")

# The position of each zero point among its op's operands.
ZERO_POINTS = {
    "negate": {"input": 1, "output": 2},
    "avg_pool2d": {"input": 1, "output": 2},
    "matmul": {"left": 2, "right": 3},
    **{op: {"input": 3, "weight": 4} for op in CONVOLUTIONS},
}

# Ops that must give -0.0 for some operands.
KEEP_NEGATIVE_ZERO = """
    ceil floor reciprocal sin erf tanh negate clamp cast add sub mul maximum minimum select
    reduce_max reduce_min reduce_product max_pool2d resize
    const identity reverse transpose reshape concat pad slice tile gather scatter
"""

# For each element type, an op that computes in it, and the variants that do so.
COMPUTES_IN = {
    "i1": "logical_and element=i1",
    "i8": "bitwise_not element=i8",
    "i16": "clamp element=i16",
    "i32": "intdiv element=i32",
    "i48": "matmul types=i16,i48",
    "i64": "add element=i64",
    "ui8": "rescale types=i8,ui8",
    "ui16": "rescale types=i16,ui16",
    "f16": "mul element=f16",
    "bf16": "sub element=bf16",
    "f32": "reciprocal element=f32",
    "f64": "reduce_sum element=f64",
    "f8E4M3FN": "cast types=f32,f8E4M3FN",
    "f8E5M2": "max_pool2d element=f8E5M2",
}


@dataclass(frozen=True)
class Fault:
    op: str
    mistake: str
    # A regular expression for the choices of the op's variants that the fault applies to.
    choices: str
    edit: Edit

    @property
    def name(self) -> str:
        return f"{self.op} {self.mistake}"


def mode_taken_for(op: str, choice: str, attribute: str, mode: str, other: str) -> Fault:
    """`choice` is what the variants call the attribute."""
    mistake = f"takes {attribute} {mode} for {other}"
    return Fault(op, mistake, f"{choice}={mode}", set_attribute(attribute, other))


def flag_faults(op: str, flag: str) -> Iterator[Fault]:
    yield Fault(op, f"ignores {flag}", f"{flag}=True", set_attribute(flag, "false"))
    yield Fault(op, f"assumes {flag}", f"{flag}=False", set_attribute(flag, "true"))


def nan_mode_faults() -> Iterator[Fault]:
    for op in WITH_NAN_MODE:
        floats = r"element=b?f\w+ nan_mode"
        yield mode_taken_for(op, floats, "nan_mode", "IGNORE", "PROPAGATE")
        yield mode_taken_for(op, floats, "nan_mode", "PROPAGATE", "IGNORE")
        if op in ("maximum", "minimum"):
            add_mode = replace(rf"(tosa\.{op} [^:]*)", r"\1{nan_mode = IGNORE} ")
        else:
            add_mode = replace(rf"(tosa\.{op} [^{{]*{{)", r"\1nan_mode = IGNORE, ")
        yield Fault(op, "defaults to nan_mode IGNORE", f"{floats}=absent", add_mode)


def rounding_faults() -> Iterator[Fault]:
    for op, choice in (("rescale", "scale=i32 rounding"), ("apply_scale", "rounding")):
        yield mode_taken_for(op, choice, "rounding_mode", "DOUBLE_ROUND", "SINGLE_ROUND")
        yield mode_taken_for(op, choice, "rounding_mode", "SINGLE_ROUND", "DOUBLE_ROUND")
        yield mode_taken_for(op, choice, "rounding_mode", "INEXACT_ROUND", "DOUBLE_ROUND")
    yield from flag_faults("arithmetic_right_shift", "round")
    yield Fault("mul", "ignores shift", "shifted=True", zero_constant("mul", 2))


def rescale_faults() -> Iterator[Fault]:
    op = "rescale"
    for position, what in ((1, "multiplier"), (2, "shift")):
        mistake = f"ignores per_channel for the {what}"
        yield Fault(op, mistake, "per_channel=True", repeat_first(op, position))
    for flag, types in (("input_unsigned", r"ui8,\w+"), ("output_unsigned", r"\w+,ui8")):
        choices = f"types={types} .*signless=True"
        yield Fault(op, f"ignores {flag}", choices, set_attribute(flag, "false"))

    def low_half(numbers: list[str]) -> list[str]:
        return [str(int(number) & 0x7FFF) for number in numbers]

    yield Fault(op, "ignores scale32", "scale=i32", edits.change_constant(op, 1, low_half))
    for element in ("i8", "ui8", "ui16"):
        mistake = f"ignores the input zero point of {element}"
        yield Fault(op, mistake, f"types={element},", zero_constant(op, 3))
        mistake = f"ignores the output zero point of {element}"
        yield Fault(op, mistake, rf"types=\w+,{element} ", zero_constant(op, 4))


def zero_point_faults() -> Iterator[Fault]:
    for op, positions in ZERO_POINTS.items():
        for which, position in positions.items():
            mistake = f"ignores the {which} zero point"
            yield Fault(op, mistake, "zero_points=True", zero_constant(op, position))
    for which in ("input", "weight"):
        edit = replace(rf"{which}_zp = -?\d+", f"{which}_zp = 0")
        yield Fault("fully_connected", f"ignores the {which} zero point", "zero_points=True", edit)


def window_faults() -> Iterator[Fault]:
    swap_pads = replace(r"pad = array<i64: (-?\d+), (-?\d+)", r"pad = array<i64: \2, \1")
    for op in (*CONVOLUTIONS, "avg_pool2d", "max_pool2d"):
        yield Fault(op, "pads at the wrong end", "", swap_pads)
    for op in (*CONVOLUTIONS, "avg_pool2d"):
        choices = "types=f16,(f16,)?f32"
        yield Fault(op, "ignores acc_type", choices, set_attribute("acc_type", "f16"))
    # On integers, the mode also decides the result's type.
    floats = r"element=b?f\w+ mode"
    yield mode_taken_for("resize", floats, "mode", "BILINEAR", "NEAREST_NEIGHBOR")
    yield mode_taken_for("resize", floats, "mode", "NEAREST_NEIGHBOR", "BILINEAR")


def other_mode_faults() -> Iterator[Fault]:
    yield from flag_faults("fft2d", "inverse")
    yield Fault("reverse", "ignores axis", "", set_attribute("axis", "0"))
    yield Fault("slice", "ignores start", "", zero_constant("slice", 1))
    yield Fault("pad", "ignores pad_const", "element=[^i]|element=i[^1]", zero_constant("pad", 2))


def result_faults() -> Iterator[Fault]:
    for op in KEEP_NEGATIVE_ZERO.split():
        yield Fault(op, "gives 0.0 for -0.0", r"[=,]b?f\w+( |$)", edits.lose_negative_zeros())
    for element, variants in COMPUTES_IN.items():
        op, choices = variants.split()
        yield Fault(op, f"miscomputes {element}", rf"{choices}\b", edits.miss_last_bit(element))


FAULTS = {
    fault.name: fault
    for faults in (
        nan_mode_faults(),
        rounding_faults(),
        rescale_faults(),
        zero_point_faults(),
        window_faults(),
        other_mode_faults(),
        result_faults(),
    )
    for fault in faults
}

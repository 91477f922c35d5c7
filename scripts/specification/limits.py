"""Questions on the levels: each limited measure of each op, at its limit and just beyond."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .document import Document
from .instance import Instance, Target, Tensor
from .question import Question
from .templates import Measures, instance

# What tosa.xml calls each measure.
MEASURES = {
    r"rank\(.*|length\(shape\)": "rank",
    r"kernel_.|(dilation_. \* )?K?[DHW]": "kernel",
    r"stride_.": "stride",
    r"(out_)?pad_(top|left|d0)": "pad_before",
    r"(out_)?pad_(bottom|right|d1)": "pad_after",
    r"scale_.*": "scale",
    r"nesting": "nesting",
}
# What marks a measure of the depth, the height and the width.
AXES = (r"_d\d?$|D$", r"_y|top|bottom|H$", r"_x|left|right|W$")
# The pseudocode limits how deeply these nest.
CONTROL_FLOW = ("cond_if", "while_loop")


def measure_of(value: str, limit: str) -> str:
    by_limit = {"MAX_TENSOR_LIST_SIZE": "count", "MAX_SHAPE_LEN": "length"}
    named = (name for pattern, name in MEASURES.items() if re.fullmatch(pattern, value))
    return by_limit.get(limit) or next(named)


def measures_with(op: str, value: str, limit: str, amount: int) -> Measures:
    measure = measure_of(value, limit)
    axis = max((axis for axis, mark in enumerate(AXES) if re.search(mark, value)), default=1)
    measures = replace(Measures(count=1), axis=axis if op == "conv3d" else max(0, axis - 1))
    if op == "concat_shape":
        measures = replace(measures, length=1)
    if "pool" in op and measure.startswith("pad"):
        measures = replace(measures, kernel=amount + 1)
    return replace(measures, **{measure: amount})


def is_reachable(op: str, value: str, limit: str) -> bool:
    """Whether an op can be valid at this limit, or meets a tighter one first."""
    is_pool_padding = "pool" in op and value.startswith("pad")
    return not is_pool_padding and (op, limit) != ("concat_shape", "MAX_TENSOR_LIST_SIZE")


def bounds(op: str, most: int) -> tuple[int, int]:
    """The last valid amount and the first invalid one. A transform's sizes are powers of two."""
    if op.endswith("fft2d"):
        return 1 << (most.bit_length() - 1), 1 << most.bit_length()
    return most, most + 1


def on_sizes(target: Target, log2_size: int) -> Iterator[Question]:
    most = 2**log2_size - 1
    for element, width in (("bool", 1), ("fp32", 4)):
        for count in (most // width, most // width + 1):
            # No one size may reach 2^63.
            tensor = Tensor(element, [2, count // 2] if count % 2 == 0 else [count])
            made = Instance("identity", [tensor], [tensor])
            subject = f"identity of {count} {element}"
            yield Question("limits", subject, made, target, count * width <= most, "level")


def questions(document: Document) -> Iterator[Question]:
    for level, limits in document.levels.items():
        target = Target(document.version, document.features(), level)
        yield from on_sizes(target, limits["MAX_LOG2_SIZE"])
        for op, operator in document.operators.items():
            nesting = [("nesting", "MAX_NESTING")] if op in CONTROL_FLOW else []
            for value, limit in operator.limits + nesting:
                last, beyond = bounds(op, limits[limit])
                for amount in (last, beyond) if is_reachable(op, value, limit) else (beyond,):
                    measures = measures_with(op, value, limit, amount)
                    made = instance(op, operator.rows[0].types, measures)
                    subject = f"{op} with {value} = {amount}"
                    yield Question("limits", subject, made, target, amount == last, "level")

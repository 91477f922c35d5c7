"""The variants of every op, and their generators. None draws an unpredictable result."""

from dataclasses import replace

from ..draw import Shapes
from ..variants import Variant
from . import control, elementwise, layout, legacy, quantized, reductions, shapes, windows

FAMILIES = (elementwise, quantized, reductions, windows, layout, shapes, control, legacy)


def variants_by_op() -> dict[str, list[Variant]]:
    by_op: dict[str, list[Variant]] = {}
    for family in FAMILIES:
        for variant in family.VARIANTS:
            by_op.setdefault(variant.op, []).append(variant)
    # Large shapes are never scalars, and only sometimes dynamic, so each op gets two more.
    for variants in by_op.values():
        any_shape = replace(variants[0], shapes=Shapes.ANY)
        dynamic = replace(variants[-1], shapes=Shapes.DYNAMIC)
        variants += [any_shape, dynamic]
    return by_op


VARIANTS = [variant for variants in variants_by_op().values() for variant in variants]

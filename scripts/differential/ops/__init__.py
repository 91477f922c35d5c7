"""The variants of every op, and their generators. None draws an unpredictable result."""

from dataclasses import replace

from ..draw import Shapes
from ..variants import Variant
from . import (
    blocks,
    control,
    draft,
    elementwise,
    layout,
    legacy,
    quantized,
    reductions,
    shapes,
    windows,
)

FAMILIES = (
    elementwise,
    quantized,
    reductions,
    windows,
    layout,
    shapes,
    control,
    legacy,
    draft,
    blocks,
)
OF_THE_DRAFT = [*draft.VARIANTS, *blocks.VARIANTS]


def variants_by_op() -> dict[str, list[Variant]]:
    by_op: dict[str, list[Variant]] = {}
    for family in FAMILIES:
        for variant in family.VARIANTS:
            by_op.setdefault(variant.op, []).append(variant)
    # Large shapes are never scalars, and only sometimes dynamic, so each op gets two more.
    for variants in by_op.values():
        usual = [it for it in variants if it not in OF_THE_DRAFT] or variants
        any_shape = replace(usual[0], shapes=Shapes.ANY)
        dynamic = replace(usual[-1], shapes=Shapes.DYNAMIC)
        variants += [any_shape, dynamic]
    return by_op


VARIANTS = [variant for variants in variants_by_op().values() for variant in variants]

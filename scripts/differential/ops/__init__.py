"""A generator of random instances for each op. None draws an unpredictable result."""

from collections.abc import Callable

from ..builder import Builder, Instance
from . import control, elementwise, layout, legacy, quantized, reductions, shapes, windows

Generator = Callable[[Builder, str], Instance]

GENERATORS: dict[str, Generator] = {
    **elementwise.GENERATORS,
    **quantized.GENERATORS,
    **reductions.GENERATORS,
    **windows.GENERATORS,
    **layout.GENERATORS,
    **shapes.GENERATORS,
    **control.GENERATORS,
    **legacy.GENERATORS,
}

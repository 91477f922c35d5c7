"""Load, optimize, rewrite, run, compare and save TOSA models.

model = tosa_opt.load("model.mlir")
small = model.run_passes("tosa-optimize{reassociate}")
small.for_target("iree").save("for-iree.mlir")
(scores,) = small.run(image)
assert tosa_opt.compare(model, small).equal
"""

from . import _native
from ._comparison import Comparison, Difference, compare
from ._errors import Error, ModelWarning, Note, Place
from ._graph import Op, Value
from ._loading import load
from ._model import Model, Port
from ._rewriting import Builder

__all__ = [
    "Builder",
    "Comparison",
    "Difference",
    "Error",
    "Model",
    "ModelWarning",
    "Note",
    "Op",
    "Place",
    "Port",
    "Value",
    "compare",
    "load",
]
__version__: str = _native.VERSION

# A traceback then names the public module.
Error.__module__ = __name__

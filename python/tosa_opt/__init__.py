"""Load, optimize, run, compare and save TOSA models.

model = tosa_opt.load("model.mlir")
small = model.run_passes("tosa-optimize{reassociate}")
small.for_target("ethos-u").save("model.tosa")
(scores,) = small.run(image)
assert tosa_opt.compare(model, small).equal
"""

from . import _native
from ._comparison import Comparison, Difference, compare
from ._errors import Error, ModelWarning, Note, Place
from ._loading import load
from ._model import Model, Port

__all__ = [
    "Comparison",
    "Difference",
    "Error",
    "Model",
    "ModelWarning",
    "Note",
    "Place",
    "Port",
    "compare",
    "load",
]
__version__: str = _native.VERSION

# A traceback then names the public module.
Error.__module__ = __name__

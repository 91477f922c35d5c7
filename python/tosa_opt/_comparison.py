"""Whether two models agree, and where they part."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._arrays import Array, decode, encode_arguments
from ._errors import Error, error_from, warn
from ._model import Model


@dataclass(frozen=True)
class Difference:
    """How far two models are apart in one result, or in the state of one variable."""

    function: str
    index: int
    variable: str | None
    largest: float
    within_tolerance: bool
    relative: float = 0.0
    """For floats, the largest difference as a share of an element's size, as the tolerance is."""
    cosine_similarity: float | None = None
    """This and the figures below are the worst of any set of arguments. None if shapes differ."""
    signal_to_noise: float | None = None
    """In decibels. Infinite if the two are equal."""
    share_out_of_tolerance: float | None = None
    """Of the elements, from 0 to 1."""
    top_class_agrees: bool | None = None
    """Whether each row has its largest element at the same place. None if there are no classes."""
    top_class_agreement: float | None = None
    """The share of the rows that have."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """The outcome of `compare`. It is true if the models are equal."""

    equal: bool
    """False if they differ, if one cannot be run, or if the check was inconclusive."""
    differences: tuple[Difference, ...]
    error: Error | None
    """Why they are not equal. Its notes point to the first op that differs, in each model."""
    counterexample: tuple[Array, ...] | None
    """Arguments on which they differ."""

    def __bool__(self) -> bool:
        return self.equal

    def __str__(self) -> str:
        largest = max((difference.relative for difference in self.differences), default=0.0)
        return str(self.error or f"equal: the largest difference is {largest:.4g}")


def compare(
    first: Model,
    second: Model,
    arguments: Sequence[ArrayLike] | Mapping[str, ArrayLike] | ArrayLike | None = None,
    *,
    function: str | None = None,
    tolerance: float | None = None,
) -> Comparison:
    """Runs two models on the same arguments, as `--compare` does.

    `arguments` has an array for each input, in order or by name. By default, several seeded sets
    are tried.
    `tolerance` is the share of its size by which a float may be off, in place of the one for its
    type.
    """
    if not (isinstance(first, Model) and isinstance(second, Model)):
        raise TypeError("compare takes two models from tosa_opt.load")
    if tolerance is not None and not 0 <= tolerance < math.inf:
        raise Error(f"expected a tolerance of at least 0, found {tolerance}")
    files = None
    if arguments is not None:
        # A lone array, also one of PyTorch's, is one argument and not a sequence of rows.
        several: Any
        several = arguments if isinstance(arguments, list | tuple | Mapping) else [arguments]
        files = encode_arguments(several)

    verdict = _native.compare(first._module, second._module, files, function, tolerance)
    warn(verdict["warnings"], frames=1)
    fault, example = verdict["fault"], verdict["counterexample"]
    return Comparison(
        equal=fault is None,
        differences=tuple(Difference(**fields) for fields in verdict["differences"]),
        error=None if fault is None else error_from(fault),
        counterexample=None if example is None else tuple(decode(*array) for array in example),
    )

"""Decides whether two results agree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .elements import Array, float_info, is_float


class MismatchError(Exception):
    """Two evaluations disagree."""


@dataclass(frozen=True)
class Bound:
    """Allows `epsilons` machine epsilons, relative to the larger of the result and `scale`.

    Ops whose results can cancel have a `scale` of the size of their terms.
    """

    epsilons: float
    scale: float = 0.0


# Integers, and float ops that are not listed, must agree bit for bit, but any NaN equals any other.
BOUNDS = {
    # Exact, except that the sign of a zero is left open. The terms of the sums are drawn so that
    # no order of adding them rounds.
    **dict.fromkeys(["maximum", "minimum", "clamp", "negate"], Bound(0)),
    **dict.fromkeys(["reduce_max", "reduce_min", "max_pool2d"], Bound(0)),
    **dict.fromkeys(["reduce_sum", "matmul", "fully_connected"], Bound(0)),
    # The sum may be narrowed before or after the bias is added.
    **dict.fromkeys(["conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d"], Bound(1, 4)),
    "avg_pool2d": Bound(1),
    "rsqrt": Bound(2),
    **dict.fromkeys(["exp", "log", "erf"], Bound(2)),
    # The reference model's pow loses three bits, and its tanh cancels near zero.
    "pow": Bound(8),
    "tanh": Bound(2, 1),
    **dict.fromkeys(["sin", "cos"], Bound(2, 1)),
    "sigmoid": Bound(4),
    **dict.fromkeys(["reduce_product", "reduce_prod"], Bound(4)),
    "resize": Bound(4, 2),
    **dict.fromkeys(["fft2d", "rfft2d"], Bound(32, 16)),
}


def agreement(actual: Array, expected: Array, bound: Bound | None, element: str) -> Array:
    if expected.dtype.kind != "f":
        return np.asarray(actual == expected)
    both_nan = np.isnan(actual) & np.isnan(expected)
    equal = actual == expected
    if bound is None or not is_float(element):
        return np.asarray(both_nan | (equal & (np.signbit(actual) == np.signbit(expected))))
    info, wide = float_info(element), expected.astype(np.float64)
    size = np.maximum(np.abs(wide), max(bound.scale, float(info.smallest_normal)))
    with np.errstate(all="ignore"):
        close = np.abs(actual - wide) <= bound.epsilons * float(info.eps) * size
    return np.asarray(both_nan | equal | (close & np.isfinite(expected)))


def require_same_type(actual: Array, expected: Array) -> None:
    if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
        got, wanted = (f"{array.dtype}{list(array.shape)}" for array in (actual, expected))
        raise MismatchError(f"got {got}, expected {wanted}")


def require_agreement(
    actual: Sequence[Array],
    expected: Sequence[Array],
    bound: Bound | None = None,
    element: str = "",
) -> None:
    for number, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
        require_same_type(got, wanted)
        wrong = np.argwhere(~agreement(got, wanted, bound, element))
        if len(wrong):
            first = tuple(wrong[0].tolist())
            raise MismatchError(
                f"result {number} differs in {len(wrong)} of {got.size} elements; "
                f"at {list(first)} got {got[first]!s}, expected {wanted[first]!s}"
            )

"""Decides whether two results agree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .elements import Array, float_info, is_float


class MismatchError(Exception):
    """Two evaluations disagree."""


@dataclass(frozen=True)
class Bound:
    """Allows `epsilons` machine epsilons, relative to the larger of the result and `scale`.

    Ops whose results can cancel have a `scale` of the size of their terms. Where both results are
    zero, their signs must agree all the same.
    """

    epsilons: float
    scale: float = 0.0


# Integers, and float ops that are not listed, must agree bit for bit, but any NaN equals any other.
# That includes sums, whose terms are drawn so that no order of adding them rounds.
BOUNDS = {
    # The sum may be narrowed before or after the bias is added.
    **dict.fromkeys(["conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d"], Bound(1, 4)),
    **dict.fromkeys(["avg_pool2d", "avg_pool2d_adaptive"], Bound(1)),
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


def is_close(actual: Array, expected: Array, bound: Bound, element: str) -> Array:
    info = float_info(element)
    wide = expected.astype(np.float64)
    size = np.maximum(np.abs(wide), max(bound.scale, float(info.smallest_normal)))
    with np.errstate(all="ignore"):
        close = np.abs(actual - wide) <= bound.epsilons * float(info.eps) * size
    return np.asarray(close & np.isfinite(expected))


def agreement(
    actual: Array, expected: Array, bound: Bound | None, element: str, either_zero: Array | bool
) -> Array:
    agrees = np.asarray(actual == expected)
    if expected.dtype.kind != "f":
        return agrees
    agrees = agrees | (np.isnan(actual) & np.isnan(expected))
    if bound is not None and is_float(element):
        agrees = agrees | is_close(actual, expected, bound, element)
    both_zero = (actual == 0) & (expected == 0)
    wrong_zero = both_zero & (np.signbit(actual) != np.signbit(expected))
    return np.asarray(agrees & (~wrong_zero | either_zero))


def require_same_type(actual: Array, expected: Array) -> None:
    if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
        got, wanted = (f"{array.dtype}{list(array.shape)}" for array in (actual, expected))
        raise MismatchError(f"got {got}, expected {wanted}")


def require_agreement(
    actual: Sequence[Array],
    expected: Sequence[Array],
    bound: Bound | None = None,
    element: str = "",
    either_zero: Mapping[int, Array] | None = None,
) -> None:
    for number, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
        require_same_type(got, wanted)
        open_signs = (either_zero or {}).get(number, False)
        wrong = np.argwhere(~agreement(got, wanted, bound, element, open_signs))
        if len(wrong):
            first = tuple(wrong[0].tolist())
            raise MismatchError(
                f"result {number} differs in {len(wrong)} of {got.size} elements; "
                f"at {list(first)} got {got[first]!s}, expected {wanted[first]!s}"
            )

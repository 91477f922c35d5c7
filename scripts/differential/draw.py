"""Seeded random choices: parameters, shapes and tensor data."""

from collections.abc import Sequence
from enum import Enum
from itertools import product
from typing import TypeVar

import numpy as np

from .elements import Array, float_info, hold, is_float, limits

T = TypeVar("T")
Shape = Sequence[int]


class Dynamic(int):
    """A size that types show as `?`. Arithmetic on it gives a plain, static size."""


class Shapes(Enum):
    # With room for every value that must be present. A third of the instances are dynamic.
    LARGE = "large"
    # Down to a single element, and static.
    ANY = "any"
    # Down to a single element, and with dynamic sizes.
    DYNAMIC = "dynamic"


# The floats on which binary ops have rules of their own, and an ordinary one to meet them.
SPECIAL_PAIRS = list(product([0.0, -0.0, np.nan, np.inf, -1.0], repeat=2))
# A large shape has an axis of at least this size.
LONG = len(SPECIAL_PAIRS) + 7


class Draw:
    def __init__(self, seed: str, shapes: Shapes) -> None:
        self.rng = np.random.default_rng(list(seed.encode()))
        self.is_large = shapes is Shapes.LARGE
        self.has_subnormals = True
        self.has_dynamic_sizes = self.chance(1 / 3) if self.is_large else shapes is Shapes.DYNAMIC

    def chance(self, probability: float = 0.5) -> bool:
        return self.rng.random() < probability

    def between(self, low: int, high: int) -> int:
        return int(self.rng.integers(low, high, endpoint=True))

    def pick(self, *options: T) -> T:
        return options[self.between(0, len(options) - 1)]

    def maybe_dynamic(self, size: int) -> int:
        return Dynamic(size) if self.has_dynamic_sizes and self.chance(2 / 3) else int(size)

    def size(self, high: int = 5) -> int:
        return self.maybe_dynamic(self.between(1, high))

    def shape(self, min_rank: int = 0, max_rank: int = 4) -> list[int]:
        """One size may be long enough to fill a vector register and leave a tail."""
        if self.is_large:
            shape = [self.size(4) for _ in range(self.between(1, max_rank))]
            long_axis = self.pick(-1, self.between(0, len(shape) - 1))
            shape[long_axis] = self.maybe_dynamic(self.between(LONG, LONG + 15))
            return shape
        rank = self.between(min_rank, max_rank)
        return [self.size(self.pick(5, 40) if i == rank - 1 else 4) for i in range(rank)]

    def broadcast_shapes(self, count: int) -> tuple[list[int], list[list[int]]]:
        """A result shape, and `count` shapes that broadcast to it."""
        result = self.shape()
        operands = [list(result) for _ in range(count)]
        for axis, size in enumerate(result):
            if self.is_large and size >= LONG:
                continue
            keeper = self.pick(*operands)
            for operand in operands:
                if operand is not keeper and self.chance(1 / 3):
                    operand[axis] = self.maybe_dynamic(1)
        return result, operands

    def sprinkle(self, values: Array, extras: Sequence[float]) -> Array:
        """Replaces a fifth of the values with extras, and uses every extra if there is room."""
        chosen = self.rng.choice(np.array(extras, values.dtype), values.shape)
        mixed = np.where(self.rng.random(values.shape) < 0.2, chosen, values)
        if mixed.size >= 2 * len(extras):
            places = self.rng.choice(mixed.size, len(extras), replace=False)
            mixed.flat[places] = extras
        return mixed

    def within(self, element: str, shape: Shape, low: float, high: float) -> Array:
        """Uniform values, with more than a fair share of the two ends."""
        if is_float(element):
            values: Array = self.rng.uniform(low, high, shape)
        else:
            values = self.rng.integers(int(low), int(high), shape, endpoint=True)
        return hold(self.sprinkle(values, [low, high]), element)

    def with_specials(self, element: str, values: Array) -> Array:
        """Replaces some floats with zeros, infinities, NaNs and the ends of the range."""
        info = float_info(element)
        least = info.smallest_subnormal if self.has_subnormals else info.smallest_normal
        ends = [0.0, np.inf, np.nan, float(info.max), float(least)]
        specials = ends + [-x for x in ends]
        return hold(self.sprinkle(values.astype(np.float64), specials), element)

    def anything(self, element: str, shape: Shape) -> Array:
        """Values of all magnitudes, special ones included."""
        if is_float(element):
            values = self.rng.standard_normal(shape) * 2.0 ** self.rng.integers(-6, 7, shape)
            return self.with_specials(element, np.asarray(values))
        values = self.within(element, shape, *limits(element)).astype(np.int64)
        shifts = self.rng.integers(0, limits(element)[1].bit_length(), shape)
        return hold(values >> (shifts * self.rng.integers(0, 2, shape)), element)

    def few(self, element: str) -> Array:
        """A handful of values to draw from, so that ties are common. None is a NaN or a zero."""
        values = self.anything(element, [5])
        if not is_float(element):
            return values
        return hold(np.where(np.isnan(values) | (values == 0), 1.5, values), element)

    def among(self, values: Array, shape: Shape) -> Array:
        return np.asarray(self.rng.choice(values, shape))

    def contests(self, element: str, count: int, shape: Shape) -> Array:
        """`count` groups of values, each of `shape`, to take the largest or smallest of.

        The groups of floats take turns, so that one NaN does not decide them all.
        """
        few = self.few(element)
        pools = [few]
        if is_float(element):
            some_nans = [*few[:2], np.nan]
            mixes = [some_nans, [np.nan], [-0.0], [0.0], [0.0, -0.0], [-0.0, -1.0, 1.0]]
            pools += [hold(mix, element) for mix in mixes]
            pools.append(self.few(element))
        first = self.between(0, len(pools) - 1)
        return np.stack([self.among(pools[(first + i) % len(pools)], shape) for i in range(count)])

    def summable(self, element: str, shape: Shape, accumulator: str = "") -> Array:
        """Values whose sums of products neither overflow nor round, in whatever order.

        With an `accumulator` wider than `element`, a sum that is kept in `element` does round.
        """
        if not is_float(element):
            low, high = limits(element)
            return self.within(element, shape, max(low, -(2**20)), min(high, 2**20))
        steps = 64 if (accumulator or element) in ("f32", "f64") else 4
        values = self.rng.integers(-2 * steps, 2 * steps, shape, endpoint=True) / steps
        return hold(self.sprinkle(np.asarray(values), [0.0, -0.0]), element)


def pair_up_specials(left: Array, right: Array) -> None:
    """Makes each of the special pairs meet, if the two float operands share a long axis."""
    for axis, sizes in enumerate(zip(left.shape, right.shape, strict=True)):
        if min(sizes) >= LONG:
            for position, pair in enumerate(SPECIAL_PAIRS):
                index = tuple(position if i == axis else 0 for i in range(left.ndim))
                left[index], right[index] = pair


def is_negative_zero(values: Array) -> Array:
    return np.asarray((values == 0) & np.signbit(values))


def has_both_zeros(values: Array, axis: int | tuple[int, ...]) -> Array:
    """Whether 0.0 and -0.0 both occur along `axis`, which is kept with a size of 1."""
    is_negative = is_negative_zero(values)
    is_positive = (values == 0) & ~is_negative
    return np.asarray(is_negative.any(axis, keepdims=True) & is_positive.any(axis, keepdims=True))

"""Seeded random choices: parameters, shapes and tensor data."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from .elements import Array, float_info, hold, is_float, limits

T = TypeVar("T")
Shape = Sequence[int]


class Dynamic(int):
    """A size that types show as `?`. Arithmetic on it gives a plain, static size."""


class Draw:
    def __init__(self, seed: str) -> None:
        self.rng = np.random.default_rng(list(seed.encode()))
        self.has_dynamic_sizes = self.chance(1 / 3)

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

    def shape(self, min_rank: int = 0) -> list[int]:
        """The last size is sometimes long enough to fill a vector register and leave a tail."""
        rank = self.between(min_rank, 4) or self.between(0, 2)
        return [self.size(self.pick(5, 40) if i == rank - 1 else 4) for i in range(rank)]

    def broadcast_shapes(self, count: int) -> tuple[list[int], list[list[int]]]:
        """A result shape, and `count` shapes that broadcast to it."""
        result = self.shape()
        operands = [list(result) for _ in range(count)]
        for axis in range(len(result)):
            keeper = self.pick(*operands)
            for operand in operands:
                if operand is not keeper and self.chance(1 / 3):
                    operand[axis] = self.maybe_dynamic(1)
        return result, operands

    def _sprinkle(self, values: Array, extras: Sequence[float]) -> Array:
        chosen = self.rng.choice(np.array(extras, values.dtype), values.shape)
        return np.where(self.rng.random(values.shape) < 0.2, chosen, values)

    def within(self, element: str, shape: Shape, low: float, high: float) -> Array:
        """Uniform values, with more than a fair share of the two ends."""
        if is_float(element):
            values: Array = self.rng.uniform(low, high, shape)
        else:
            values = self.rng.integers(int(low), int(high), shape, endpoint=True)
        return hold(self._sprinkle(values, [low, high]), element)

    def with_specials(self, element: str, values: Array) -> Array:
        """Replaces some floats with zeros, infinities, NaNs and the ends of the range."""
        info = float_info(element)
        ends = [0.0, np.inf, np.nan, float(info.max), float(info.smallest_subnormal)]
        specials = ends + [-x for x in ends]
        return hold(self._sprinkle(values.astype(np.float64), specials), element)

    def anything(self, element: str, shape: Shape) -> Array:
        """Values of all magnitudes, special ones included."""
        if is_float(element):
            values = self.rng.standard_normal(shape) * 2.0 ** self.rng.integers(-6, 7, shape)
            return self.with_specials(element, np.asarray(values))
        values = self.within(element, shape, *limits(element)).astype(np.int64)
        shifts = self.rng.integers(0, limits(element)[1].bit_length(), shape)
        return hold(values >> (shifts * self.rng.integers(0, 2, shape)), element)

    def few(self, element: str) -> Array:
        """A handful of values to draw from, so that ties, and NaNs among floats, are common."""
        values = self.anything(element, [5])
        return hold([*values, np.nan], element) if is_float(element) else values

    def among(self, values: Array, shape: Shape) -> Array:
        return np.asarray(self.rng.choice(values, shape))

    def summable(self, element: str, shape: Shape) -> Array:
        """Values whose sums of products neither overflow nor round, in whatever order."""
        if not is_float(element):
            low, high = limits(element)
            return self.within(element, shape, max(low, -(2**20)), min(high, 2**20))
        steps = 64 if element in ("f32", "f64") else 4
        return hold(self.rng.integers(-2 * steps, 2 * steps, shape, endpoint=True) / steps, element)

"""The ops and modes that the 1.1 draft adds, in LLVM 24's text. `blocks` has those on blocks."""

from functools import partial

import numpy as np

from ..builder import Builder, Instance
from ..elements import FP8, INTEGERS
from ..variants import Generator, each
from .elementwise import cast, each_nan_mode
from .layout import gather, scatter
from .reductions import reduce_extreme
from .windows import AVERAGES, average_pool, convolution, max_pool, resize

FLOATS = ("f16", "bf16", "f32")
# The types of the two operands and of the result.
TRANSPOSED_PRODUCTS = [
    ("i8", "i8", "i32"),
    ("i16", "i16", "i48"),
    ("f16", "f16", "f16"),
    ("bf16", "f8E4M3FN", "bf16"),
    ("f16", "bf16", "f32"),
    ("f8E5M2", "f8E4M3FN", "f32"),
    ("f32", "f32", "f32"),
]
# The types of the input, the weight, the accumulator and the result.
MIXED_CONVOLUTIONS = [("f8E4M3FN", "f8E5M2", "f32", "f32"), ("bf16", "f16", "f32", "f32")]
BATCHES = [("2x3", "2x3"), ("2x1", "1x3"), ("3", "1"), ("", ""), ("2x3", "")]


def in_llvm_24(generator: Generator, b: Builder, op: str, **choices: object) -> Instance:
    b.release = 24
    return generator(b, op, **choices)


def matmul_t(b: Builder, op: str, types: tuple[str, str, str], shares_b: bool) -> Instance:
    left, right, result = types
    batch, rows, columns = b.between(2, 3), b.size(9), b.size(40)
    # The reference model sums in the result's type, where longer sums would round.
    inner = b.size(3 if result == "bf16" else 20)
    operands = [
        b.summable_input(left, [batch, rows, inner], result),
        b.summable_input(right, [1 if shares_b else batch, columns, inner], result),
        b.zero_point(left, wanted=True),
        b.zero_point(right, wanted=True),
    ]
    return b.finish(b.op(op, operands, [batch, rows, columns], result))


def row_gather(b: Builder, op: str, element: str, index: str) -> Instance:
    batch, run, count, channels = b.size(3), b.between(2, 3), b.between(1, 8), b.size()
    rows = b.between(run + 1, 8)
    operands = [
        b.any_input(element, [batch, rows, channels]),
        b.input(index, [batch, count], b.within(index, [batch, count], 0, rows - run)),
        b.const("i32", [run]),
    ]
    return b.finish(b.op(op, operands, [batch, count * run, channels], element))


def batched_matmul(b: Builder, op: str, batches: tuple[str, str]) -> Instance:
    """Each batch is spelled as in a type."""
    left, right = ([int(size) for size in batch.split("x") if size] for batch in batches)
    rows, inner, columns = b.between(1, 5), b.between(1, 9), b.between(1, 20)
    operands = [
        b.summable_input("f32", [*left, rows, inner]),
        b.summable_input("f32", [*right, inner, columns]),
        *[b.zero_point("f32", wanted=False)] * 2,
    ]
    shape = [*np.broadcast_shapes(tuple(left), tuple(right)), rows, columns]
    return b.finish(b.op(op, operands, shape, "f32"))


def unsigned_cast(b: Builder, op: str, unsigned: str, into: str) -> Instance:
    x = b.any_input(unsigned, b.shape())
    return b.finish(b.op(op, [x], x.shape, into, input_unsigned=True))


def bool_cast(b: Builder, op: str, to_bool: bool) -> Instance:
    return cast(b, op, ("f32", "i1") if to_bool else ("i1", "f32"))


def newest(generator: Generator) -> Generator:
    return partial(in_llvm_24, generator)


VARIANTS = [
    *each_nan_mode("argmin", newest(reduce_extreme), ("i8", "i16", *FLOATS, *FP8)),
    *each("matmul_t", newest(matmul_t), types=TRANSPOSED_PRODUCTS, shares_b=(False, True)),
    *each("avg_pool2d_adaptive", newest(average_pool), types=AVERAGES, zero_points=[True]),
    *each_nan_mode("max_pool2d_adaptive", newest(max_pool), ("i8", "i16", *FP8, *FLOATS)),
    *each("matmul", newest(batched_matmul), batches=BATCHES),
    *each("cast", newest(unsigned_cast), unsigned=("i8", "i16"), into=("i32", "f32")),
    *each("cast", newest(unsigned_cast), unsigned=["i32"], into=("i8", "f32")),
    *each("cast", newest(bool_cast), to_bool=(False, True)),
    *each("gather", newest(gather), element=["i1"], index=["i32"]),
    *each("scatter", newest(scatter), element=["i1"], index=["i32"]),
    *each("resize", newest(resize), element=FP8, mode=["NEAREST_NEIGHBOR"]),
    *each("conv2d", newest(convolution), types=MIXED_CONVOLUTIONS, zero_points=[False]),
    *each("row_gather", newest(row_gather), element=(*INTEGERS, *FLOATS), index=("i32", "i64")),
]

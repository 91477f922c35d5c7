"""A model of any size whose weights have 4 MiB each, for measuring memory."""

import numpy as np

from make_workloads import Lines, const, dense_hex, tensor

SIDE = 1024
WEIGHT_BYTES = 4 * SIDE * SIDE

# The first two are computed while they are written. The last is computed at once, and spilled.
FOLDS = [
    "tosa.reciprocal {}",
    "tosa.transpose {} {{perms = array<i32: 0, 2, 1>}}",
    "tosa.floor {}",
]


def large_model(file_bytes: int) -> Lines:
    """A chain of products, each with a weight that goes through an op that folds."""
    ty, zero = tensor((1, SIDE, SIDE), "f32"), tensor((1,), "f32")
    weight = np.random.default_rng(0).uniform(1, 100, (SIDE, SIDE)).astype(np.float32)
    count = -(-file_bytes // (2 * WEIGHT_BYTES))
    yield f"func.func @main(%x0: {ty}) -> {ty} {{"
    yield const("zero", "dense<0.0>", zero)
    for i in range(count):
        # So that no two weights are equal.
        weight[0, 0] = i + 1
        yield const(f"w{i}", dense_hex(weight), ty)
        yield f"  %f{i} = {FOLDS[i % len(FOLDS)].format(f'%w{i}')} : ({ty}) -> {ty}"
        signature = f"({ty}, {ty}, {zero}, {zero}) -> {ty}"
        yield f"  %x{i + 1} = tosa.matmul %x{i}, %f{i}, %zero, %zero : {signature}"
    yield f"  return %x{count} : {ty}"
    yield "}"

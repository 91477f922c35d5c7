"""Drives the tosa-opt under test."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .elements import Array
from .process import run

LOWERING = (
    "--tosa-to-scf",
    "--tosa-to-linalg-named",
    "--tosa-to-linalg",
    "--tosa-to-arith=include-apply-rescale",
    "--tosa-to-tensor",
    # The runner's release. A conversion would refuse the unused constants of newer ones.
    "--cse",
    "--output-version=22",
)


def evaluate(
    program: Path,
    model: Path,
    arguments: Sequence[Array],
    work: Path,
    flags: Sequence[str] = (),
    result_count: int = 1,
) -> list[Array]:
    """What `--run` gives after `flags`."""
    inputs = [work / f"argument{i}.npy" for i in range(len(arguments))]
    outputs = [work / f"result{i}.npy" for i in range(result_count)]
    for path, argument in zip(inputs, arguments, strict=True):
        np.save(path, argument)
    for path in outputs:
        path.unlink(missing_ok=True)
    files = [word for path in inputs for word in ("--arg", str(path))]
    files += [word for path in outputs for word in ("--result", str(path))]
    run(program, model, *flags, "--run", *files)
    return [np.load(path) for path in outputs]


def lower(program: Path, model: Path, work: Path, flags: Sequence[str] = ()) -> Path:
    lowered = work / "lowered.mlir"
    run(program, model, *flags, *LOWERING, "-o", lowered)
    return lowered

#!/usr/bin/env python3
"""Check PROGRAM on the bytecode and .tosa files of real producers, which are in FOLDER.

Each file must open, and keep its module through all three formats. Where the folder has its input
and its output, `--run` must give that output, and so must Arm's reference model on the .tosa file
that PROGRAM writes, with and without `--tosa-optimize`.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

import consumers
from differential import program
from differential.compare import Bound, MismatchError, require_agreement
from differential.process import CommandError, run

# The same network as a file that has the .npy files.
SAME_NETWORK = {
    "tflite_conv2d_int8_llvm23": "arm_conv2d_int8",
    "tflite_conv2d_int8_tf215": "arm_conv2d_int8",
}
# TOSA 0.80 is another format, so these must be refused by their version.
TOO_OLD = {"arm_conv2d_int8_v080": "0.80"}
LEAST_FILES = 11
LEAST_RUN = 8
# Sums of floats may run in another order.
FLOAT_BOUND = Bound(epsilons=100, scale=1)


def is_refused(tool: Path, model: Path, version: str) -> None:
    try:
        run(tool, model)
    except CommandError as error:
        if error.crashed or f"TOSA {version}" not in str(error):
            raise
    else:
        raise MismatchError(f"a file of TOSA {version} was accepted")


def survives_bytecode(tool: Path, model: Path, work: Path) -> None:
    text, bytecode, again = work / "first.mlir", work / "model.mlirbc", work / "second.mlir"
    run(tool, model, "-o", text)
    run(tool, text, "--emit-bytecode", "-o", bytecode)
    run(tool, bytecode, "-o", again)
    if text.read_bytes() != again.read_bytes():
        raise MismatchError("it prints differently after a trip through text and bytecode")


def gives_its_output(tool: Path, model: Path, saved: Path, work: Path) -> None:
    argument = np.load(saved.with_suffix(".input.npy"))
    expected = [np.load(saved.with_suffix(".output.npy"))]
    found = program.evaluate(tool, model, [argument], work)
    require_agreement(found, expected, FLOAT_BOUND, "f32")
    for flags in ([], ["--tosa-optimize"]):
        graph = work / "rewritten.tosa"
        run(tool, model, *flags, "--emit-tosa", "-o", graph)
        require_agreement([consumers.run_reference(graph, argument)], expected, FLOAT_BOUND, "f32")


def check(tool: Path, model: Path, work: Path) -> bool:
    """Returns whether the model was run."""
    if model.stem in TOO_OLD:
        is_refused(tool, model, TOO_OLD[model.stem])
        return False
    survives_bytecode(tool, model, work)
    saved = model.with_name(SAME_NETWORK.get(model.stem, model.stem))
    if not saved.with_suffix(".output.npy").exists():
        return False
    gives_its_output(tool, model, saved, work)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    args = parser.parse_args()

    models = sorted([*args.folder.glob("*.tosa"), *args.folder.glob("*.mlirbc")])
    ran = failed = 0
    for model in models:
        try:
            with tempfile.TemporaryDirectory() as work:
                has_run = check(args.program.resolve(), model, Path(work))
            print(f"ok   {model.name}{', and its output' if has_run else ''}", flush=True)
            ran += has_run
        except (CommandError, MismatchError) as error:
            print(f"FAIL {model.name}: {error}", flush=True)
            failed += 1
    print(f"{len(models)} files of at least {LEAST_FILES}, {ran} run of at least {LEAST_RUN}")
    return 1 if failed or len(models) < LEAST_FILES or ran < LEAST_RUN else 0


if __name__ == "__main__":
    sys.exit(main())

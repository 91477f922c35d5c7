#!/usr/bin/env python3
"""Check PROGRAM on whole models: the output of export_models.py, and int8 TFLite conversions."""

import argparse
import filecmp
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from differential import program, reference, runner, signature
from differential.compare import MismatchError, require_agreement, require_same_type
from differential.elements import NATIVE, Array, limits
from differential.process import CommandError, run

EXPORTS = [
    name + form for name in ("resnet18", "minilm", "distilgpt2") for form in ("", "_unfolded")
]
PYTORCH_TOLERANCE = 1e-3
INT8_INPUTS = 4

FOLD = ["--tosa-layerwise-constant-fold", "--canonicalize"]
OPTIMIZE = ["--tosa-optimize=reassociate"]
NARROW = ["--tosa-narrow-i64-to-i32", "--tosa-narrow-f64-to-f32"]

# Takes PROGRAM, a model and a scratch directory; returns a remark, or raises.
Check = Callable[[Path, Path, Path], str]


def saved(model: Path, which: str) -> Array:
    return np.asarray(
        np.load(model.with_name(f"{model.stem.removesuffix('_unfolded')}.{which}.npy"))
    )


def like_pytorch(model: Path, results: list[Array]) -> str:
    expected = saved(model, "output")
    require_same_type(results[0], expected)
    difference = float(np.abs(results[0] - expected).max())
    remark = f"differs from PyTorch by {difference:.1e}"
    if not difference <= PYTORCH_TOLERANCE:
        raise MismatchError(remark)
    return remark


def transformed(tool: Path, model: Path, work: Path, flags: list[str]) -> Path:
    """The output of `flags`, which mlir-opt-22 must accept."""
    output = work / "transformed.mlir"
    run(tool, model, *flags, "-o", output)
    run("mlir-opt-22", output, "--emit-bytecode", "-o", "/dev/null")
    return output


def prints_back(tool: Path, model: Path, work: Path) -> str:
    ours, theirs = work / "ours.mlir", work / "theirs.mlir"
    run(tool, model, "-o", ours)
    run("mlir-opt-22", model, "-o", theirs)
    if not filecmp.cmp(ours, theirs, shallow=False):
        raise MismatchError("mlir-opt-22 prints other bytes")
    return f"{ours.stat().st_size:,} bytes, as mlir-opt-22 prints them"


def folded_is_valid(tool: Path, model: Path, work: Path) -> str:
    return f"{transformed(tool, model, work, FOLD).stat().st_size:,} bytes"


def runs(tool: Path, model: Path, work: Path, flags: list[str]) -> str:
    source = transformed(tool, model, work, flags) if flags else model
    if flags == NARROW and re.search(rb"[<x][if]64>", source.read_bytes()):
        raise MismatchError("a tensor of i64 or f64 is left")
    return like_pytorch(model, program.evaluate(tool, source, [saved(model, "input")], work))


def optimized_under_reference(tool: Path, model: Path, work: Path) -> str:
    optimized = transformed(tool, model, work, OPTIMIZE)
    return like_pytorch(model, reference.evaluate(optimized, [saved(model, "input")], work))


def lowered_under_runner(tool: Path, model: Path, work: Path) -> str:
    lowered = program.lower(tool, model, work)
    return like_pytorch(model, runner.evaluate(lowered, [saved(model, "input")], work))


def int8_is_exact(tool: Path, model: Path, work: Path) -> str:
    """PROGRAM gets the file as it is; the reference model gets it with a batch of 1."""
    pinned = work / "pinned.mlir"
    run(tool, model, "--tosa-set-input-shapes", "-o", pinned)
    main = signature.of_main(model.read_bytes())
    for seed in range(INT8_INPUTS):
        rng = np.random.default_rng(seed)
        # Noise of full strength saturates these models, and hides errors.
        arguments = [
            rng.integers(*limits(ty.element), [n or 1 for n in ty.sizes], NATIVE[ty.element])
            >> seed
            for ty in main.parameters
        ]
        expected = reference.evaluate(pinned, arguments, work, len(main.results))
        actual = program.evaluate(tool, model, arguments, work, result_count=len(expected))
        require_agreement(actual, expected)
    return f"equals the reference model on {INT8_INPUTS} inputs"


def optimized_is_equivalent(tool: Path, model: Path, work: Path) -> str:
    run(tool, model, "--tosa-optimize", "--check-equivalence", "-o", work / "optimized.mlir")
    return "passes --check-equivalence"


def changed_op_is_found(tool: Path, model: Path, work: Path) -> str:
    """The middle `erf` becomes a `tanh`, and --compare must name its line in both files."""
    lines = model.read_bytes().split(b"\n")
    erfs = [index for index, line in enumerate(lines) if b"tosa.erf" in line]
    index = erfs[len(erfs) // 2]
    lines[index] = lines[index].replace(b"tosa.erf", b"tosa.tanh")
    changed = work / "changed.mlir"
    changed.write_bytes(b"\n".join(lines))
    done = subprocess.run([tool, model, "--compare", changed], capture_output=True, check=False)
    named = re.findall(rb":(\d+):\d+: note: tosa\.(\w+)", done.stderr)
    line = str(index + 1).encode()
    if done.returncode != 1 or named != [(line, b"erf"), (line, b"tanh")]:
        raise MismatchError(f"line {index + 1} has changed, but --compare names {named}")
    return f"--compare names line {index + 1}"


# Each check, and the exports that it applies to.
CHECKS: dict[str, tuple[Check, list[str]]] = {
    "print": (prints_back, EXPORTS),
    "fold": (folded_is_valid, EXPORTS),
    "run": (partial(runs, flags=[]), EXPORTS),
    "run-folded": (partial(runs, flags=FOLD), EXPORTS),
    "run-optimized": (partial(runs, flags=OPTIMIZE), EXPORTS),
    "run-narrowed": (partial(runs, flags=NARROW), ["minilm"]),
    "reference": (optimized_under_reference, ["resnet18"]),
    "lowered": (lowered_under_runner, ["resnet18", "minilm"]),
    "equivalent": (optimized_is_equivalent, EXPORTS),
    "compare": (changed_op_is_found, ["minilm"]),
    "int8": (int8_is_exact, []),
}
ON_INT8 = ("print", "fold", "equivalent", "int8")


def jobs(checks: list[str], exports: Path | None, int8: list[Path]) -> Iterator[tuple[str, Path]]:
    for name in checks:
        if exports:
            yield from ((name, exports / f"{stem}.mlir") for stem in CHECKS[name][1])
        if name in ON_INT8:
            yield from ((name, model) for model in int8)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("exports", metavar="MODELS_DIR", type=Path, nargs="?")
    parser.add_argument("--int8", metavar="FILE", type=Path, nargs="+", default=[])
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=list(CHECKS))
    parser.add_argument("--only", metavar="REGEX", default="", help="models to check")
    args = parser.parse_args()

    passed = failed = 0
    for name, model in jobs(args.checks, args.exports, args.int8):
        if not re.search(args.only, model.stem):
            continue
        try:
            with tempfile.TemporaryDirectory() as work:
                remark = CHECKS[name][0](args.program.resolve(), model, Path(work))
            print(f"ok   {name} {model.stem}: {remark}", flush=True)
            passed += 1
        except (CommandError, MismatchError, OSError) as error:
            print(f"FAIL {name} {model.stem}: {error}", flush=True)
            failed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Hand what PROGRAM writes for each --target to the program that it is meant for.

IREE must compile each export and match PyTorch, with and without --fast-math. Arm's validator must
accept each int8 model, Arm's reference model must give the same bytes as before, and Vela must
estimate no more cycles and hardly more SRAM, with the target for each NPU and the one for both.
An export has its .input.npy and .output.npy beside it.

A quantized export that computes in floats has its .inputs.npz beside it. In integers it must be
within three steps of what it was, and Vela must take it for both NPUs.
"""

import argparse
import re
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

import consumers
from differential import reference, signature
from differential.compare import MismatchError, require_agreement
from differential.elements import Array
from differential.process import CommandError, run

TOLERANCES = {"float32": 1e-3, "float16": 3e-2}
# With --fast-math, constants aside.
MOST_OPS = {
    "minilm": 355,
    "vit_tiny": 680,
    "llama": 260,
    "shufflenet": 195,
    "mobilenet_v2": 106,
    "mobilenet_v2_f16": 115,
}
MOST_SRAM_GROWTH = 0.05
SRAM_SLACK_BYTES = 4096
INT8_INPUTS = 3
FLOAT_INPUTS = 8
MOST_STEPS = 3
TIMED_RUNS = 31

# Takes PROGRAM, a model and a scratch directory; gives remarks, or raises.
Check = Callable[[Path, Path, Path], Iterator[str]]


def count_ops(model: Path) -> int:
    return len(re.findall(rb"(?m)^ *%\S+ = \"?tosa\.(?!const)", model.read_bytes()))


def input_for(output: Path, model: Path) -> Array:
    """A target may take tokens as i32."""
    argument: Array = np.load(model.with_suffix(".input.npy"))
    is_narrow = output.suffix == ".tosa" or not re.search(rb"@main\([^)]*i64>", output.read_bytes())
    return argument.astype(np.int32) if argument.dtype == np.int64 and is_narrow else argument


def for_iree(tool: Path, model: Path, work: Path) -> dict[str, Path]:
    outputs = {"exact": work / "exact.mlir", "--fast-math": work / "fast.mlir"}
    run(tool, model, "--target=iree", "-o", outputs["exact"])
    run(tool, model, "--target=iree", "--fast-math", "-o", outputs["--fast-math"])
    return outputs


def iree(tool: Path, model: Path, work: Path) -> Iterator[str]:
    expected = np.load(model.with_suffix(".output.npy"))
    for mode, output in for_iree(tool, model, work).items():
        found = consumers.IreeProgram(output, work).run(input_for(output, model))
        difference = float(np.abs(found.astype(np.float64) - expected).max())
        ops = count_ops(output)
        remark = f"{mode}: {ops} ops, differs from PyTorch by {difference:.1e}"
        is_small = mode == "exact" or ops <= MOST_OPS.get(model.stem, ops)
        if not (is_small and difference <= TOLERANCES[expected.dtype.name]):
            raise MismatchError(remark)
        yield remark


def iree_times(tool: Path, model: Path, work: Path) -> Iterator[str]:
    """A measurement, which fails only if IREE refuses an output. The programs take turns."""
    argument = np.load(model.with_suffix(".input.npy"))
    programs = {}
    before = work / "before.mlir"
    run(tool, model, "--output-version=24", "-o", before)
    with suppress(CommandError):
        programs["before"] = consumers.IreeProgram(before, work)
    for mode, output in for_iree(tool, model, work).items():
        programs[mode] = consumers.IreeProgram(output, work)
    turns = [[it.seconds(argument) for it in programs.values()] for _ in range(TIMED_RUNS)]
    for mode, times in zip(programs, zip(*turns, strict=True), strict=True):
        yield f"{mode}: {1000 * statistics.median(times):.2f} ms"


def int8_inputs(graph: Path) -> Iterator[Array]:
    main = signature.of_main(reference.deserialize(graph).read_bytes())
    sizes = [size or 1 for size in main.parameters[0].sizes]
    for seed in range(INT8_INPUTS):
        # Noise of full strength saturates these models, and hides errors.
        yield np.random.default_rng(seed).integers(-128, 128, sizes, np.int8) >> seed


def as_graph(tool: Path, model: Path, work: Path) -> Path:
    """The model before any optimization, as a file that Arm's tools take."""
    if model.suffix == ".tosa":
        return model
    pinned = work / "pinned.mlir"
    run(tool, model, "--tosa-set-input-shapes", "-o", pinned)
    return reference.serialize(pinned, work)


def estimate_as_it_is(
    tool: Path, model: Path, accelerator: str, work: Path
) -> consumers.Estimate | None:
    """Vela takes no TFLite conversion before it is legalized, and some not even then."""
    graph = model
    if model.suffix != ".tosa":
        graph = work / "legal.tosa"
        run(tool, model, "--tosa-set-input-shapes", "--tosa-legalize", "-o", graph)
    try:
        return consumers.compile_with_vela(graph, accelerator, work)
    except (CommandError, MismatchError):
        return None


def describe(old: consumers.Estimate | None, new: consumers.Estimate) -> str:
    figures = (
        f"{f'{getattr(old, name):,}' if old else 'refused'} to {figure:,} {name.replace('_', ' ')}"
        for name, figure in asdict(new).items()
    )
    return ", ".join(figures)


def is_worse(old: consumers.Estimate, new: consumers.Estimate) -> bool:
    slack = max(MOST_SRAM_GROWTH * old.sram_bytes, SRAM_SLACK_BYTES)
    return new.cycles > old.cycles or new.sram_bytes > old.sram_bytes + slack


def vela(tool: Path, model: Path, work: Path) -> Iterator[str]:
    before = as_graph(tool, model, work)
    arguments = list(int8_inputs(before))
    expected = [consumers.run_reference(before, argument) for argument in arguments]
    outputs = {target: work / f"{target}.tosa" for target in (*consumers.ACCELERATORS, "ethos-u")}
    for target, output in outputs.items():
        run(tool, model, f"--target={target}", "-o", output)
        consumers.validate(output)
        require_agreement([consumers.run_reference(output, it) for it in arguments], expected)

    for own_target, accelerator in consumers.ACCELERATORS.items():
        old = estimate_as_it_is(tool, model, accelerator, work)
        for target in (own_target, "ethos-u"):
            new = consumers.compile_with_vela(outputs[target], accelerator, work)
            remark = f"{target} on {accelerator}: {describe(old, new)}"
            if old and is_worse(old, new):
                raise MismatchError(remark)
            yield remark


def arm(tool: Path, model: Path, work: Path) -> Iterator[str]:
    """The reference model takes an export with a dynamic batch one item at a time."""
    graph = work / "model.tosa"
    run(tool, model, "--target=tosa-1.0", "-o", graph)
    consumers.validate(graph)
    expected = np.load(model.with_suffix(".output.npy"))[:1]
    found = consumers.run_reference(graph, input_for(graph, model)[:1])
    difference = float(np.abs(found.astype(np.float64) - expected).max())
    remark = f"differs from its saved output by {difference:.1e}"
    if not difference <= TOLERANCES[expected.dtype.name]:
        raise MismatchError(remark)
    yield remark


def quantized(tool: Path, model: Path, work: Path) -> Iterator[str]:
    """Both the floats and the integers run in the reference model."""
    floats, integers = work / "floats.tosa", work / "integers.tosa"
    run(tool, model, "--target=tosa-1.0", "-o", floats)
    saved = next(iter(np.load(model.with_suffix(".inputs.npz")).values()))
    noise = np.random.default_rng(0).standard_normal((FLOAT_INPUTS, *saved.shape), np.float32)
    for target, accelerator in consumers.ACCELERATORS.items():
        flags = ["--tosa-integer-io", f"--target={target}", "--fast-math"]
        said = run(tool, model, *flags, "-o", integers)
        encodings = re.findall(r"scale (\S+) and zero point (\S+)", said)
        (scale, zero_point), (step, result_zero_point) = np.array(encodings, np.float32)
        consumers.validate(integers)
        steps = 0
        for argument in (saved, *noise):
            encoded = np.clip(np.rint(argument / scale) + zero_point, -128, 127).astype(np.int8)
            expected = np.rint(consumers.run_reference(floats, argument) / step) + result_zero_point
            found = consumers.run_reference(integers, encoded)
            steps = max(steps, int(np.abs(found - expected).max()))
        cycles = consumers.compile_with_vela(integers, accelerator, work).cycles
        remark = f"{accelerator}: {cycles:,} cycles, largest difference in steps: {steps}"
        if steps > MOST_STEPS:
            raise MismatchError(remark)
        yield remark


CHECKS: dict[str, Check] = {
    "iree": iree,
    "iree-times": iree_times,
    "vela": vela,
    "arm": arm,
    "quantized": quantized,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("models", metavar="MODEL", type=Path, nargs="+")
    args = parser.parse_args()

    failed = 0
    for model in args.models:
        try:
            with tempfile.TemporaryDirectory() as work:
                for remark in CHECKS[args.check](args.program.resolve(), model, Path(work)):
                    print(f"ok   {model.stem}, {remark}", flush=True)
        except (CommandError, MismatchError, OSError) as error:
            print(f"FAIL {model.stem}: {error}", flush=True)
            failed += 1
    print(f"{args.check}: {len(args.models) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

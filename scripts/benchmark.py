#!/usr/bin/env python3
"""Time PROGRAM beside mlir-opt-22, `cp` and Arm's reference model, and print Markdown tables.

Times are median wall times after a warm-up; memory is the peak resident set, mapped files
included. A missed target is marked, but the exit status is 1 only if a command fails or the two
tools fold a workload to different constants.
"""

import argparse
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from awkward_shapes import SHAPES
from differential import reference
from differential.compare import MismatchError
from differential.process import CommandError
from fingerprint import same_constants
from make_workloads import WORKLOADS, write, write_all
from measure import Command, Cost, measure

PEER = "mlir-opt-22"
FOLD = "--tosa-layerwise-constant-fold --canonicalize"

# The peer's `--tosa-to-linalg-pipeline` without its `tosa-validate`, which rejects MiniLM.
PEER_LOWERING = (
    "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,canonicalize,"
    "tosa-infer-shapes,tosa-make-broadcastable,tosa-to-linalg-named,canonicalize,"
    "tosa-layerwise-constant-fold,tosa-make-broadcastable,tosa-to-linalg))"
)

# Each must stay linear on every awkward shape.
PASSES = [
    "--tosa-layerwise-constant-fold",
    "--canonicalize",
    "--cse",
    "--inline",
    "--symbol-dce",
    "--strip-debuginfo",
    "--tosa-infer-shapes",
    "--tosa-make-broadcastable",
    "--tosa-optional-decompositions",
    "--tosa-reduce-transposes",
    "--tosa-convert-integer-type-to-signless",
    "--tosa-arith-const-to-tosa-const",
    "--tosa-narrow-i64-to-i32",
    "--tosa-narrow-f64-to-f32",
    "--tosa-fuse-conv-affine",
    "--tosa-scale-reciprocal",
    "--tosa-optimize=reassociate",
    "--tosa-set-input-shapes",
    "--tosa-validate=level=none",
    "--tosa-attach-target",
    "--tosa-to-linalg-pipeline",
    "--tosa-to-linalg",
    "--tosa-to-linalg-named",
    "--tosa-to-arith",
    "--tosa-to-tensor",
    "--tosa-to-scf",
    "--view-op-graph",
    "--print-op-stats",
    "--output-version=17",
]

MODELS = ["resnet18_unfolded", "minilm_unfolded", "distilgpt2"]

SPEED_UP_TARGETS = {
    "tiny": 25,
    "reciprocal-f32": 40,
    "reciprocal-f16": 35,
    "transpose": 6,
    "decimal": 20,
    "many-ops": 10,
    "resnet18_unfolded": 6,
    "minilm_unfolded": 6,
}
# Peak memory, as a share of the peer's.
MEMORY_TARGETS = dict.fromkeys(["many-ops", *MODELS], 0.5)
RUN_TARGET = 3
OPTIMIZE_TARGET = 1
LOWER_TARGET = 3
# How much time and memory may grow from scale 1 to scale 10.
GROWTH_TARGET = 12

TIMES = "\N{MULTIPLICATION SIGN}"

Row = dict[str, str]


@dataclass(frozen=True)
class Bench:
    program: Path
    models: Path
    work: Path
    scale: int
    only: str
    runs: int

    def selected(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if re.search(self.only, name)]

    def generated(self, name: str, scale: int) -> Path:
        path = self.work / f"scale-{scale}" / f"{name}.mlir"
        if path.exists():
            return path
        if name in SHAPES:
            write(path, SHAPES[name](scale))
        else:
            write_all(path.parent, scale)
        return path

    def output(self, label: str) -> Path:
        return self.work / f"{label}.mlir"

    def ours(self, flags: str, source: Path) -> Command:
        out = self.output("ours")
        return Command([self.program, *flags.split(), source, "-o", out], out)

    def theirs(self, flags: str, source: Path) -> Command:
        out = self.output("theirs")
        return Command([PEER, *flags.split(), source, "-o", out], out)

    def measure(self, *commands: Command) -> list[Cost]:
        return measure(*commands, rounds=self.runs)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB"


def target(text: str, met: bool) -> str:
    return text if met else f"{text} (missed)"


def race(ours: float, rival: str, theirs: float, goal: float | None) -> Row:
    return {
        "tosa-opt": duration(ours),
        rival: duration(theirs),
        "speed-up": f"{theirs / ours:.1f}{TIMES}",
        "target": target(f"{goal}{TIMES}", theirs / ours >= goal) if goal else "",
    }


def fold(bench: Bench, source: Path) -> Row:
    name = source.stem
    cp = Command(["cp", source, bench.output("copy")], bench.output("copy"))
    ours, theirs, copy = bench.measure(bench.ours(FOLD, source), bench.theirs(FOLD, source), cp)
    share = MEMORY_TARGETS.get(name)
    allowed = int((share or 0) * theirs.peak_bytes)
    return {
        "input": name,
        **race(ours.seconds, PEER, theirs.seconds, SPEED_UP_TARGETS.get(name)),
        "`cp` speed-up": f"{theirs.seconds / copy.seconds:.1f}{TIMES}",
        "tosa-opt memory": megabytes(ours.peak_bytes),
        f"{PEER} memory": megabytes(theirs.peak_bytes),
        "memory target": target(megabytes(allowed), ours.peak_bytes <= allowed) if share else "",
    }


def workloads(bench: Bench) -> Iterator[Row]:
    """`--tosa-layerwise-constant-fold --canonicalize`, where both tools give the same constants."""
    for name in bench.selected(WORKLOADS):
        yield fold(bench, bench.generated(name, bench.scale))
        if not same_constants(bench.output("ours"), bench.output("theirs")):
            raise MismatchError(f"{name}: ours.mlir and theirs.mlir in {bench.work} differ")


def models(bench: Bench) -> Iterator[Row]:
    """`--tosa-layerwise-constant-fold --canonicalize` on exported models."""
    for name in bench.selected(MODELS):
        yield fold(bench, bench.models / f"{name}.mlir")


def run(bench: Bench) -> Iterator[Row]:
    """`--run`, from start-up to the written result, beside the reference model's program on
    a graph that is already in its binary format: the conversion from text is not timed."""
    for name in bench.selected(["resnet18"]):
        model, argument = bench.models / f"{name}.mlir", bench.models / f"{name}.input.npy"
        files = ["--arg", str(argument), "--result", str(bench.work / "result.npy")]
        rival = reference.prepare(reference.serialize(model, bench.work), [np.load(argument)])
        ours, theirs = bench.measure(
            Command([bench.program, model, "--run", *files]), Command(rival)
        )
        yield {"input": name, **race(ours.seconds, "reference model", theirs.seconds, RUN_TARGET)}


def optimize(bench: Bench) -> Iterator[Row]:
    """`--tosa-optimize=reassociate`, beside mlir-opt-22 only reading and printing the file."""
    for name in bench.selected(["resnet18"]):
        model = bench.models / f"{name}.mlir"
        ours, theirs = bench.measure(
            bench.ours("--tosa-optimize=reassociate", model), bench.theirs("", model)
        )
        yield {"input": name, **race(ours.seconds, PEER, theirs.seconds, OPTIMIZE_TARGET)}


def lower(bench: Bench) -> Iterator[Row]:
    """`--tosa-to-linalg-pipeline`; mlir-opt-22 runs its passes but for `tosa-validate`."""
    for name in bench.selected(["resnet18", "minilm"]):
        model = bench.models / f"{name}.mlir"
        ours, theirs = bench.measure(
            bench.ours("--tosa-to-linalg-pipeline", model), bench.theirs(PEER_LOWERING, model)
        )
        yield {"input": name, **race(ours.seconds, PEER, theirs.seconds, LOWER_TARGET)}


def grow(bench: Bench, name: str, flags: str) -> Row:
    small, large = bench.measure(*(bench.ours(flags, bench.generated(name, n)) for n in (1, 10)))
    time, memory = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
    return {
        "input": name,
        "flags": f"`{flags}`",
        "scale 1": duration(small.seconds),
        "scale 10": duration(large.seconds),
        "time grows": f"{time:.1f}{TIMES}",
        "memory grows": f"{memory:.1f}{TIMES}",
        "target": target(f"{GROWTH_TARGET}{TIMES}", max(time, memory) <= GROWTH_TARGET),
    }


def growth(bench: Bench) -> Iterator[Row]:
    """The workloads at ten times their size."""
    for name in bench.selected(WORKLOADS):
        yield grow(bench, name, FOLD)


def awkward(bench: Bench) -> Iterator[Row]:
    """Each pass on the graphs of awkward_shapes.py, at a tenth of their size and in full."""
    for name in SHAPES:
        for flags in PASSES:
            if bench.selected([f"{name} {flags}"]):
                yield grow(bench, name, flags)


Section = Callable[[Bench], Iterator[Row]]

ON_MODELS: list[Section] = [models, run, optimize, lower]
SECTIONS = {section.__name__: section for section in [workloads, *ON_MODELS, growth, awkward]}


def report(section: Section, bench: Bench) -> None:
    for number, row in enumerate(section(bench)):
        if number == 0:
            print(f"## {section.__name__}\n\n{' '.join(str(section.__doc__).split())}\n")
            print(f"| {' | '.join(row)} |\n| --- |{' ---: |' * (len(row) - 1)}")
        print(f"| {' | '.join(row.values())} |", flush=True)
    print()


def main() -> int:
    work = Path(__file__).resolve().parents[1] / "target" / "benchmark"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, help="default: all that can run")
    parser.add_argument("--models", metavar="DIR", type=Path, help="output of export_models.py")
    parser.add_argument("--scale", metavar="N", type=int, default=1, help="size of the workloads")
    parser.add_argument("--only", metavar="REGEX", default="", help="inputs (and awkward passes)")
    parser.add_argument("--runs", metavar="N", type=int, default=5, help="turns of each command")
    parser.add_argument("--work", metavar="DIR", type=Path, default=work, help="keeps the inputs")
    args = parser.parse_args()

    possible = [name for name in SECTIONS if args.models or SECTIONS[name] not in ON_MODELS]
    if impossible := [name for name in args.sections or [] if name not in possible]:
        parser.error(f"--models is needed for: {', '.join(impossible)}")
    args.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(args.program.resolve(), args.models, args.work, args.scale, args.only, args.runs)
    status = 0
    for name in args.sections or possible:
        try:
            report(SECTIONS[name], bench)
        except (CommandError, MismatchError) as error:
            print(f"error: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())

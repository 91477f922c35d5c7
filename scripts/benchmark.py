#!/usr/bin/env python3
"""Time PROGRAM beside mlir-opt-22, `cp` and Arm's reference model, and print Markdown tables.

Times are median wall times after a warm-up; memory is the peak resident set, mapped files
included. A missed target is marked, but the exit status is 1 only if a command fails or the two
tools fold a workload to different constants.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import real_graph
from awkward_shapes import SHAPES
from differential import process, reference
from differential.compare import MismatchError
from differential.process import CommandError
from fingerprint import same_constants
from large_model import WEIGHT_BYTES, large_model
from make_workloads import WORKLOADS, write, write_all
from measure import Command, Cost, measure, measure_once

PEER = "mlir-opt-22"
FOLD = "--tosa-layerwise-constant-fold --canonicalize"
FOLD_PIPELINE = ",".join(FOLD.replace("--", "").split())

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
    "--tosa-legalize=level=none",
    # wide-concat is too wide for any level, and that is no failure here.
    "--tosa-validate=level=none --verify-diagnostics=only-expected",
    "--tosa-attach-target",
    "--tosa-to-linalg-pipeline",
    "--tosa-to-linalg",
    "--tosa-to-linalg-named",
    "--tosa-to-arith",
    "--tosa-to-tensor",
    "--tosa-to-scf",
    "--tosa-to-mlprogram",
    "--tosa-downgrade-1-1-to-1-0",
    "--target=iree --fast-math",
    "--emit-bytecode",
    "--inline --emit-tosa",
    "--tosa-optimize --check-equivalence",
    "--compare",
    "--view-op-graph",
    "--print-op-stats",
    "--output-version=17",
]
# Variables have a lowering of their own, and LLVM 17 has none of their ops.
IMPOSSIBLE = {
    "many-variables": ["--tosa-to-linalg-pipeline", "--tosa-to-linalg", "--output-version=17"]
}

# The jobs of the sections on memory, and what each input is converted with.
LARGE_JOBS = ["", FOLD, "--tosa-optimize --fast-math", "--output-version=24"]
FORMATS = {"text": "", "bytecode": "--emit-bytecode", "`.tosa`": "--emit-tosa"}

MODELS = ["resnet18_unfolded", "minilm_unfolded", "distilgpt2"]

SPEED_UP_TARGETS = {
    "tiny": 25,
    "reciprocal-f32": 40,
    "reciprocal-f16": 35,
    "transpose": 6,
    "decimal": 40,
    "many-ops": 13,
    "resnet18_unfolded": 6,
    "minilm_unfolded": 6,
}
# Time, over that of `cp`.
COPY_TARGETS = {
    "reciprocal-f32": 1.25,
    "reciprocal-f16": 1.5,
    "transpose": 1.5,
    "resnet18_unfolded": 1.25,
    "minilm_unfolded": 1.25,
}
# The speed-up on a real graph: of each job, and their geometric mean.
GRAPH_TARGET, MEAN_GRAPH_TARGET = 5, 8
RUN_MODELS = [
    "resnet18",
    "mobilenet_v2",
    "shufflenet",
    "vit_tiny",
    "convnext_atto",
    "whisper_encoder",
]
# Time of `--run` over PyTorch's, as a geometric mean.
PYTORCH_TARGET = 2.5
# Time of a `--compare` that fails, over one that passes.
FAILURE_TARGET = 3
# Peak memory is at most so many bytes, plus so many times the largest tensor.
BASE_MEMORY = 100_000_000
TENSORS_IN_MEMORY = 4
DISTILGPT2_EMBEDDING_BYTES = 50257 * 768 * 4
# Peak memory, as a share of the peer's.
MEMORY_TARGETS = dict.fromkeys(["many-ops", *MODELS], 0.5)
RUN_TARGET = 3
OPTIMIZE_TARGET = 1
LOWER_TARGET = 3
BYTECODE_TARGET = 4
SERIALIZE_TARGET = 8
DESERIALIZE_TARGET = 6
# The Python package's time, over the program's.
PYTHON_TARGET = 2
# How much time and memory may grow from scale 1 to scale 10.
GROWTH_TARGET = 12

TIMES = "\N{MULTIPLICATION SIGN}"

Row = dict[str, str]


@dataclass(frozen=True)
class Bench:
    program: Path
    models: Path
    work: Path
    outputs: Path
    pytorch: Path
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
        return self.outputs / f"{label}.mlir"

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


def at_most(goal: float | None, ratio: float) -> str:
    return target(str(goal), ratio <= goal) if goal else ""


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
        "over `cp`": f"{ours.seconds / copy.seconds:.2f}",
        "its target": at_most(COPY_TARGETS.get(name), ours.seconds / copy.seconds),
        "tosa-opt memory": megabytes(ours.peak_bytes),
        f"{PEER} memory": megabytes(theirs.peak_bytes),
        "memory target": target(megabytes(allowed), ours.peak_bytes <= allowed) if share else "",
    }


def workloads(bench: Bench) -> Iterator[Row]:
    """`--tosa-layerwise-constant-fold --canonicalize`, where both tools give the same constants."""
    for name in bench.selected(WORKLOADS):
        yield fold(bench, bench.generated(name, bench.scale))
        if not same_constants(bench.output("ours"), bench.output("theirs")):
            raise MismatchError(f"{name}: the two tools fold it to different constants")


def models(bench: Bench) -> Iterator[Row]:
    """`--tosa-layerwise-constant-fold --canonicalize` on exported models."""
    for name in bench.selected(MODELS):
        yield fold(bench, bench.models / f"{name}.mlir")


def graphs(bench: Bench) -> Iterator[Row]:
    """Common jobs on one function of 100,000 ops, which is copies of MiniLM without weights."""
    real_graph.write_forms(PEER, bench.models / "minilm.mlir", bench.work)
    times = []
    for job in bench.selected(real_graph.JOBS):
        form, flags = real_graph.JOBS[job]
        source = bench.work / form
        ours, theirs = bench.measure(bench.ours(flags, source), bench.theirs(flags, source))
        times.append((ours.seconds, theirs.seconds))
        yield {"job": job, **race(ours.seconds, PEER, theirs.seconds, GRAPH_TARGET)}
    if times:
        our_mean, their_mean = map(statistics.geometric_mean, zip(*times, strict=True))
        yield {"job": "geometric mean", **race(our_mean, PEER, their_mean, MEAN_GRAPH_TARGET)}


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


def pytorch(bench: Bench) -> Iterator[Row]:
    """`--run` on bytecode, from start-up to the written result, beside a warm call in PyTorch."""
    ratios = []
    for name in bench.selected(RUN_MODELS):
        model, report = bench.work / f"{name}-run.mlirbc", bench.output("seconds")
        process.run(bench.program, bench.models / f"{name}.mlir", "--emit-bytecode", "-o", model)
        files = ["--arg", bench.models / f"{name}.input.npy", "--result", bench.output("result")]
        (ours,) = bench.measure(Command([bench.program, model, "--run", *map(str, files)]))
        with report.open("wb") as file:
            process.run(
                bench.pytorch, Path(__file__).with_name("time_pytorch.py"), name, stdout=file
            )
        theirs = float(report.read_text())
        ratios.append(ours.seconds / theirs)
        yield {
            "input": name,
            "tosa-opt": duration(ours.seconds),
            "PyTorch": duration(theirs),
            "ratio": f"{ours.seconds / theirs:.1f}",
            "target": "",
        }
    if ratios:
        mean = statistics.geometric_mean(ratios)
        figures = {"ratio": f"{mean:.1f}", "target": at_most(PYTORCH_TARGET, mean)}
        yield {"input": "geometric mean", "tosa-opt": "", "PyTorch": "", **figures}


def compare(bench: Bench) -> Iterator[Row]:
    """`--compare` with the model itself, and with a copy in which each `erf` is a `tanh`."""
    for name in bench.selected(["vit_tiny"]):
        model, changed = bench.models / f"{name}.mlir", bench.work / f"{name}-tanh.mlir"
        changed.write_bytes(model.read_bytes().replace(b"tosa.erf", b"tosa.tanh"))
        must_fail = '"$0" "$1" --compare "$2"; test $? = 1'
        passing, failing = bench.measure(
            Command([bench.program, model, "--compare", model]),
            Command(["sh", "-c", must_fail, bench.program, model, changed]),
        )
        ratio = failing.seconds / passing.seconds
        yield {
            "input": name,
            "passing": duration(passing.seconds),
            "failing": duration(failing.seconds),
            "ratio": f"{ratio:.1f}",
            "target": at_most(FAILURE_TARGET, ratio),
        }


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


def formats(bench: Bench) -> Iterator[Row]:
    """The binary formats: folding bytecode beside mlir-opt-22, and .tosa beside tosa-translate."""
    translator = reference.TOOLS / "tosa-translate"
    out = bench.output("theirs")
    for name in bench.selected(["resnet18"]):
        model, unfolded = bench.models / f"{name}.mlir", bench.models / f"{name}_unfolded.mlir"
        bytecode, text = bench.work / f"{name}.mlirbc", bench.work / f"{name}-24.mlir"
        process.run(PEER, unfolded, "--emit-bytecode", "-o", bytecode)
        process.run(bench.program, model, "--output-version=24", "-o", text)
        graph = reference.serialize(text, bench.work, release=24)
        folding = f"{FOLD} --emit-bytecode"
        races = {
            "fold, bytecode to bytecode": (
                bench.ours(folding, bytecode),
                bench.theirs(folding, bytecode),
                BYTECODE_TARGET,
            ),
            "text to .tosa": (
                bench.ours("--emit-tosa", text),
                Command([translator, "--serialize", text, "-o", out], out),
                SERIALIZE_TARGET,
            ),
            ".tosa to text": (
                bench.ours("", graph),
                Command([translator, "--deserialize", graph, "-o", out], out),
                DESERIALIZE_TARGET,
            ),
        }
        for job, (command, rival, goal) in races.items():
            ours, theirs = bench.measure(command, rival)
            yield {"input": name, "job": job, **race(ours.seconds, "rival", theirs.seconds, goal)}


def python(bench: Bench) -> Iterator[Row]:
    """Load, fold and save in a running interpreter, with the installed package."""
    import tosa_opt

    def seconds(source: Path) -> float:
        out = bench.output("python")
        out.unlink(missing_ok=True)
        start = time.perf_counter()
        tosa_opt.load(source).run_passes(FOLD_PIPELINE).save(out)
        return time.perf_counter() - start

    for name in bench.selected(["resnet18_unfolded"]):
        source = bench.models / f"{name}.mlir"
        (program,) = bench.measure(bench.ours(FOLD, source))
        package = statistics.median(seconds(source) for _ in range(bench.runs))
        ratio = package / program.seconds
        yield {
            "input": name,
            "program": duration(program.seconds),
            "package": duration(package),
            "ratio": f"{ratio:.2f}",
            "target": target(str(PYTHON_TARGET), ratio <= PYTHON_TARGET),
        }


def peak_memory(command: Command, largest_tensor: int) -> Row:
    cost = measure_once(command)
    allowed = BASE_MEMORY + TENSORS_IN_MEMORY * largest_tensor
    return {
        "time": duration(cost.seconds),
        "memory": megabytes(cost.peak_bytes),
        "target": target(megabytes(allowed), cost.peak_bytes <= allowed),
    }


def folding_in_python(source: Path, out: Path, emit: str) -> Command:
    """With the installed package. `emit` is the program's flag for the output's format."""
    script = (
        "import sys, tosa_opt\n"
        "source, passes, out, format = sys.argv[1:]\n"
        "tosa_opt.load(source).run_passes(passes).save(out, format=format)"
    )
    format_name = emit.removeprefix("--emit-") or "text"
    return Command([sys.executable, "-c", script, source, FOLD_PIPELINE, out, format_name], out)


def memory(bench: Bench) -> Iterator[Row]:
    """One run of each job on a large model. The output is in the input's format, and on disk."""
    generated, out = bench.work / "2-GB.mlir", bench.work / "large.out"
    if not generated.exists():
        write(generated, large_model(2 * 10**9))
    largest = {generated: WEIGHT_BYTES}
    if bench.models:
        # Without its `f64`, for which a .tosa file has no place.
        narrowed = bench.work / "distilgpt2.mlir"
        export = bench.models / "distilgpt2_unfolded.mlir"
        process.run(bench.program, export, "--tosa-narrow-f64-to-f32", "-o", narrowed)
        largest[narrowed] = DISTILGPT2_EMBEDDING_BYTES
    for text, tensor_bytes in largest.items():
        for name, emit in FORMATS.items():
            source = bench.work / "large.in"
            process.run(bench.program, text, *emit.split(), "-o", source)
            for job in LARGE_JOBS:
                command = Command([bench.program, *f"{job} {emit}".split(), source, "-o", out], out)
                row = {"input": text.stem, "format": name, "job": job}
                yield row | peak_memory(command, tensor_bytes)
            script = f'cat "$1" | "$0" {FOLD} {emit} -o "$2"'
            command = Command(["sh", "-c", script, bench.program, source, out], out)
            yield row | {"job": "folding from a pipe"} | peak_memory(command, tensor_bytes)
            command = folding_in_python(source, out, emit)
            yield row | {"job": "folding in Python"} | peak_memory(command, tensor_bytes)
            source.unlink()
    out.unlink()


def oversized(bench: Bench) -> Iterator[Row]:
    """Folding a text that is larger than the machine's memory, with the output thrown away."""
    source = bench.work / "oversized.mlir"
    machine_bytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    write(source, large_model(machine_bytes * 11 // 10))
    try:
        row = {"input": megabytes(source.stat().st_size), "machine": megabytes(machine_bytes)}
        yield row | peak_memory(Command([bench.program, *FOLD.split(), source]), WEIGHT_BYTES)
    finally:
        source.unlink()


def grow(bench: Bench, name: str, flags: str, converted_with: str = "") -> Row:
    def command(scale: int) -> Command:
        source = bench.generated(name, scale)
        if converted_with:
            converted = source.with_suffix(".converted")
            process.run(bench.program, source, *converted_with.split(), "-o", converted)
            source = converted
        if flags == "--compare":
            return Command([bench.program, source, "--compare", source])
        return bench.ours(flags, source)

    small, large = bench.measure(command(1), command(10))
    time, memory = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
    return {
        "input": name,
        "flags": f"reading the output of `{converted_with}`" if converted_with else f"`{flags}`",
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
            if bench.selected([f"{name} {flags}"]) and flags not in IMPOSSIBLE.get(name, []):
                yield grow(bench, name, flags)
        for writing in ["--emit-bytecode", "--inline --emit-tosa"]:
            if bench.selected([f"{name} reading {writing}"]):
                yield grow(bench, name, "", converted_with=writing)


Section = Callable[[Bench], Iterator[Row]]

ON_MODELS: list[Section] = [models, graphs, run, pytorch, compare, optimize, lower, formats, python]
ALL: list[Section] = [workloads, *ON_MODELS, memory, oversized, growth, awkward]
SECTIONS = {section.__name__: section for section in ALL}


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
    parser.add_argument(
        "--sections",
        nargs="+",
        choices=SECTIONS,
        help="default: all that can run, but for oversized",
    )
    parser.add_argument("--models", metavar="DIR", type=Path, help="output of export_models.py")
    parser.add_argument("--pytorch", metavar="PYTHON", type=Path, help="the one that exported them")
    parser.add_argument("--outputs", metavar="DIR", default="/dev/shm", help="a memory file system")
    parser.add_argument("--scale", metavar="N", type=int, default=1, help="size of the workloads")
    parser.add_argument("--only", metavar="REGEX", default="", help="inputs (and awkward passes)")
    parser.add_argument("--runs", metavar="N", type=int, default=5, help="turns of each command")
    parser.add_argument("--work", metavar="DIR", type=Path, default=work, help="keeps the inputs")
    args = parser.parse_args()

    lacking = {section.__name__: "--models" for section in ON_MODELS if not args.models}
    if not args.pytorch:
        lacking.setdefault("pytorch", "--pytorch")
    names = args.sections or [name for name in SECTIONS if name not in [*lacking, "oversized"]]
    for name in lacking.keys() & names:
        parser.error(f"the section {name} needs {lacking[name]}")
    args.work.mkdir(parents=True, exist_ok=True)
    status = 0
    with tempfile.TemporaryDirectory(dir=args.outputs) as outputs:
        places = args.program.resolve(), args.models, args.work, Path(outputs), args.pytorch
        bench = Bench(*places, args.scale, args.only, args.runs)
        for name in names:
            try:
                report(SECTIONS[name], bench)
            except (CommandError, MismatchError) as error:
                print(f"error: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())

"""Hands a file to the programs that consume TOSA. One that refuses it raises an error."""

import csv
import multiprocessing
import os
import re
import signal
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from differential import reference
from differential.compare import MismatchError
from differential.elements import Array
from differential.process import CommandError, run

TOOLS = Path(sys.executable).parent
# The programs themselves, which start sooner than the launchers that pip installs.
PACKAGES = Path(sysconfig.get_path("platlib"))
IREE_COMPILE = PACKAGES / "iree/compiler/_mlir_libs/iree-compile"
IREE_RUN_MODULE = PACKAGES / "iree/_runtime_libs/iree-run-module"
MODEL_CONVERTER = PACKAGES / "model_converter/binaries/bin/model-converter"
VELA_TIMEOUT_SECONDS = 300
# The configuration that stands for each target.
ACCELERATORS = {"ethos-u85": "ethos-u85-256", "ethos-u55": "ethos-u55-128"}
EXTENSIONS_OF_1_0 = (
    "int16,int4,bf16,fp8e4m3,fp8e5m2,fft,variable,controlflow,doubleround,inexactround"
)


@contextmanager
def silenced() -> Iterator[None]:
    """The reference model prints notes on every file, and lines on each refused element."""
    saved = {stream: os.dup(stream) for stream in (1, 2)}
    with Path(os.devnull).open("wb") as nowhere:
        for stream in saved:
            os.dup2(nowhere.fileno(), stream)
    try:
        yield
    finally:
        for stream, copy in saved.items():
            os.dup2(copy, stream)
            os.close(copy)


def run_reference(graph: Path, argument: Array) -> Array:
    """The first result of a .tosa file, whatever its tensors are called."""
    from tosa_tools import tosa_reference_model

    with silenced():
        results, status = tosa_reference_model.run(graph.read_bytes(), [argument])
    if status != tosa_reference_model.GraphStatus.TOSA_VALID:
        raise MismatchError(f"the reference model refuses {graph}: {status}")
    return np.asarray(results[0])


def validate(graph: Path) -> None:
    """Arm's strict validation of a .tosa file, as TOSA 1.0."""
    target = f"specification_version=1.0 profiles=pro_int,pro_fp extensions={EXTENSIONS_OF_1_0}"
    run(
        reference.TOOLS / "tosa-opt",
        reference.deserialize(graph),
        "--mlir-print-op-on-diagnostic=false",
        f"--tosa-attach-target={target}",
        "--tosa-validate=strict-op-spec-alignment",
    )


@dataclass(frozen=True)
class Estimate:
    cycles: int
    sram_bytes: int
    npu_operations: int
    # Read and written in one inference.
    sram_traffic_bytes: int


def run_vela(arguments: Sequence[str], log: Path) -> None:
    """Vela takes longer to import than to compile a small model, and may crash. So this process
    imports it once, and a fork runs it.
    """
    from ethosu.vela import vela

    def compile_and_exit() -> None:
        with log.open("wb") as out:
            for stream in (1, 2):
                os.dup2(out.fileno(), stream)
        signal.alarm(VELA_TIMEOUT_SECONDS)
        try:
            sys.exit(vela.main(list(arguments)))
        except RuntimeError as refusal:
            sys.exit(str(refusal))

    fork = multiprocessing.get_context("fork").Process(target=compile_and_exit)
    fork.start()
    fork.join()
    if fork.exitcode != 0:
        said = re.sub(rb"(?m)^(Warning: No .* specified.*)?\n", b"", log.read_bytes())
        raise CommandError([TOOLS / "vela", *arguments], fork.exitcode, said)


def compile_with_vela(graph: Path, accelerator: str, work: Path) -> Estimate:
    with tempfile.TemporaryDirectory(dir=work) as folder:
        flags = ["--accelerator-config", accelerator, "--verbose-cycle-estimate"]
        run_vela([str(graph), *flags, "--output-dir", folder], work / "vela.log")
        summaries = [path.read_text() for path in Path(folder).glob("*_summary_*.csv")]
    log = (work / "vela.log").read_text(errors="replace")
    operations = dict(re.findall(r"(CPU|NPU) operators = (\d+)", log))
    if not summaries or operations.get("CPU", "0") != "0":
        raise MismatchError(f"Vela does not put all of {graph} on the NPU")
    summary = next(csv.DictReader(summaries[0].splitlines()))
    return Estimate(
        cycles=int(float(summary["cycles_total"])),
        sram_bytes=int(1024 * float(summary["sram_memory_used"])),
        npu_operations=int(operations.get("NPU", 0)),
        sram_traffic_bytes=int(float(summary["sram_total_bytes"])),
    )


def convert_for_ml_sdk(graph: Path) -> None:
    run(MODEL_CONVERTER, "--input", graph)


def compile_with_iree(model: Path, work: Path) -> Path:
    """For this CPU."""
    compiled = work / "model.vmfb"
    run(
        IREE_COMPILE,
        model,
        "--iree-input-type=tosa",
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
        "--iree-llvmcpu-target-cpu=host",
        "--mlir-print-op-on-diagnostic=false",
        "-o",
        compiled,
    )
    return compiled


def run_iree(model: Path, arguments: Sequence[Array], result_count: int, work: Path) -> list[Array]:
    """In a process of its own, since a model that is compiled wrongly may crash."""
    inputs = [work / f"iree-input{i}.npy" for i in range(len(arguments))]
    outputs = [work / f"iree-output{i}.npy" for i in range(result_count)]
    for path, argument in zip(inputs, arguments, strict=True):
        np.save(path, argument)
    run(
        IREE_RUN_MODULE,
        f"--module={compile_with_iree(model, work)}",
        "--device=local-sync",
        "--function=main",
        *(f"--input=@{path}" for path in inputs),
        *(f"--output=@{path}" for path in outputs),
    )
    return [np.load(path) for path in outputs]


class IreeProgram:
    """A model that IREE has compiled, in this process."""

    def __init__(self, model: Path, work: Path) -> None:
        import iree.runtime

        compiled = compile_with_iree(model, work)
        self.module = iree.runtime.load_vm_flatbuffer(compiled.read_bytes(), driver="local-sync")

    def run(self, argument: Array) -> Array:
        return np.array(self.module.main(argument).to_host())

    def seconds(self, argument: Array) -> float:
        start = time.perf_counter()
        self.module.main(argument)
        return time.perf_counter() - start

"""Hands a file to the programs that consume TOSA. One that refuses it raises an error."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from differential import reference
from differential.compare import MismatchError
from differential.elements import Array
from differential.process import run

TOOLS = Path(sys.executable).parent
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


def compile_with_vela(graph: Path, accelerator: str, work: Path) -> Estimate:
    log = work / "vela.log"
    flags = ["--accelerator-config", accelerator, "--verbose-cycle-estimate"]
    with log.open("wb") as out:
        run(TOOLS / "vela", graph, *flags, "--output-dir", work, stdout=out)

    def number(pattern: str) -> float:
        found = re.search(pattern, log.read_text())
        if not found:
            raise MismatchError(f"Vela's report has no {pattern!r}")
        return float(found[1])

    # The report has no such line for a model that needs none.
    uses_sram = "Total SRAM used" in log.read_text()
    sram_kibibytes = number(r"Total SRAM used\s+([\d.]+) KiB") if uses_sram else 0
    return Estimate(int(number(r"Total cycles\s+(\d+)")), int(1024 * sram_kibibytes))


class IreeProgram:
    """A model that IREE has compiled for this CPU."""

    def __init__(self, model: Path, work: Path) -> None:
        import iree.runtime

        compiled = work / "model.vmfb"
        run(
            TOOLS / "iree-compile",
            model,
            "--iree-input-type=tosa",
            "--iree-hal-target-device=local",
            "--iree-hal-local-target-device-backends=llvm-cpu",
            "--iree-llvmcpu-target-cpu=host",
            "--mlir-print-op-on-diagnostic=false",
            "-o",
            compiled,
        )
        self.module = iree.runtime.load_vm_flatbuffer(compiled.read_bytes(), driver="local-sync")

    def run(self, argument: Array) -> Array:
        return np.array(self.module.main(argument).to_host())

    def seconds(self, argument: Array) -> float:
        start = time.perf_counter()
        self.module.main(argument)
        return time.perf_counter() - start

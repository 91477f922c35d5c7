"""Evaluates TOSA with Arm's reference model: one function, static shapes, and no f64."""

import json
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

import numpy as np

from .elements import Array
from .process import run

# tosa-tools stays off PATH, because it ships a `tosa-opt` of its own. These are the programs
# themselves: the launchers that pip installs take longer to start than the programs to run.
TOOLS = Path(str(metadata.distribution("tosa-tools").locate_file("tosa_tools/bin")))


def serialize(model: Path, work: Path, release: int = 22) -> Path:
    """Arm's tools read LLVM 24. Of older text, they share only the generic form."""
    if release != 24:
        run("mlir-opt-22", "--mlir-print-op-generic", model, "-o", work / "generic.mlir")
        model = work / "generic.mlir"
    graph = work / "model.tosa"
    run(TOOLS / "tosa-translate", "--serialize", model, "-o", graph)
    return graph


def prepare(
    graph: Path, arguments: Sequence[Array], result_count: int = 1, names: Sequence[str] = ()
) -> list[str | Path]:
    """Saves the arguments beside `graph`, and returns the command that evaluates it there.

    `names` are those of its inputs and then its outputs, if they are not the usual ones.
    This is the model's program, since its Python module returns nothing for an i48 result.
    """
    inputs = [f"TosaInput_{i}" for i in range(len(arguments))]
    outputs = [f"TosaOutput_{i}" for i in range(result_count)]
    for name, argument in zip(inputs, arguments, strict=True):
        np.save(graph.with_name(f"{name}.npy"), argument)
    test = {
        "tosa_file": graph.name,
        "ifm_name": names[: len(inputs)] or inputs,
        "ifm_file": [f"{name}.npy" for name in inputs],
        "ofm_name": names[len(inputs) :] or outputs,
        "ofm_file": [f"{name}.npy" for name in outputs],
    }
    description = graph.with_suffix(".json")
    description.write_text(json.dumps(test))
    return [TOOLS / "tosa_reference_model", "--tosa_level=NONE", f"--test_desc={description}"]


def evaluate(
    model: Path, arguments: Sequence[Array], work: Path, result_count: int = 1, release: int = 22
) -> list[Array]:
    return evaluate_graph(serialize(model, work, release), arguments, result_count)


def evaluate_graph(
    graph: Path, arguments: Sequence[Array], result_count: int = 1, names: Sequence[str] = ()
) -> list[Array]:
    run(*prepare(graph, arguments, result_count, names))
    return [np.load(graph.with_name(f"TosaOutput_{i}.npy")) for i in range(result_count)]


def deserialize(graph: Path) -> Path:
    text = graph.with_suffix(".deserialized.mlir")
    run(TOOLS / "tosa-translate", "--deserialize", graph, "-o", text)
    return text


def validate_as_1_0(model: Path) -> None:
    """With every profile, and the extensions that bring element types."""
    target = "profiles=pro_int,pro_fp extensions=int16,int4,bf16,fp8e4m3,fp8e5m2"
    validate = "--tosa-validate=strict-op-spec-alignment"
    run(TOOLS / "tosa-opt", model, f"--tosa-attach-target={target}", validate)

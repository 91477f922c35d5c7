"""Compiles a lowered `@main` with mlir-opt-22 and calls it under mlir-runner-22.

A generated entry point reads the arguments' bytes from standard input, and writes each result's
sizes and bytes to standard output, so no value passes through text.
"""

import platform
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from . import signature
from .elements import NATIVE, Array
from .process import run
from .signature import Signature, TensorType

UPSTREAM_LOWERING = (
    "builtin.module(func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,"
    "tosa-to-arith{include-apply-rescale},tosa-to-tensor))"
)

TO_LOOPS = (
    "--canonicalize",
    "--convert-elementwise-to-linalg",
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
    " function-boundary-type-conversion=identity-layout-map",
    "--convert-linalg-to-loops",
)
TO_LLVM = (
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
)

# LLVM has no 8-bit floats, so functions that use them do their arithmetic in software.
SOFT_FLOAT = "--convert-arith-to-apfloat"

# Both x86 extensions add an instruction that narrows f32 to bf16 and flushes subnormals to zero.
# Without them LLVM narrows in software. Turning off an extension that the CPU lacks does nothing.
KEEP_SUBNORMALS = ["--mattr=-avx512bf16,-avxneconvert"] if platform.machine() == "x86_64" else []

LIBRARIES = ("libmlir_c_runner_utils.so", "libmlir_apfloat_wrappers.so")


def lower_upstream(model: Path, work: Path, release: int = 22) -> Path:
    lowered = work / "upstream.mlir"
    run(f"mlir-opt-{release}", f"--pass-pipeline={UPSTREAM_LOWERING}", model, "-o", lowered)
    return lowered


def transfer(call: str, buffer: str, ty: TensorType) -> Iterator[str]:
    """Reads the whole of `buffer` from standard input, or writes it to standard output."""
    memref, rank = ty.spell("memref"), len(ty.sizes)
    yield f"{buffer}_bytes0 = arith.constant {np.dtype(NATIVE[ty.element]).itemsize} : index"
    for axis in range(rank):
        yield f"{buffer}_size{axis} = memref.dim {buffer}, %c{axis} : {memref}"
        factors = f"{buffer}_bytes{axis}, {buffer}_size{axis}"
        yield f"{buffer}_bytes{axis + 1} = arith.muli {factors} : index"
    yield f"{buffer}_start = memref.extract_aligned_pointer_as_index {buffer} : {memref} -> index"
    operands = f"%c{int(call == 'write')}, {buffer}_start, {buffer}_bytes{rank}"
    yield f"func.call @{call}({operands}) : (index, index, index) -> ()"


def read_argument(name: str, ty: TensorType, shape: Sequence[int]) -> Iterator[str]:
    static = TensorType(list(shape), ty.element)
    memref, tensor = static.spell("memref"), static.spell()
    yield f"{name}_buffer = memref.alloc() : {memref}"
    yield from transfer("read", f"{name}_buffer", static)
    yield f"{name}_static = bufferization.to_tensor {name}_buffer restrict : {memref} to {tensor}"
    yield f"{name} = tensor.cast {name}_static : {tensor} to {ty.spell()}"


def write_result(name: str, ty: TensorType) -> Iterator[str]:
    header = TensorType([len(ty.sizes)], "i64")
    yield f"{name}_header = memref.alloc() : {header.spell('memref')}"
    for axis in range(len(ty.sizes)):
        size = f"{name}_size{axis}"
        yield f"{size} = tensor.dim {name}, %c{axis} : {ty.spell()}"
        yield f"{size}_i64 = arith.index_cast {size} : index to i64"
        yield f"memref.store {size}_i64, {name}_header[%c{axis}] : {header.spell('memref')}"
    yield from transfer("write", f"{name}_header", header)
    dynamic = ", ".join(f"{name}_size{axis}" for axis, n in enumerate(ty.sizes) if n is None)
    yield f"{name}_buffer = memref.alloc({dynamic}) : {ty.spell('memref')}"
    yield (
        f"bufferization.materialize_in_destination {name} in restrict writable {name}_buffer"
        f" : ({ty.spell()}, {ty.spell('memref')}) -> ()"
    )
    yield from transfer("write", f"{name}_buffer", ty)


def entry_point(main: Signature, arguments: Sequence[Array]) -> Iterator[str]:
    yield "func.func private @read(index, index, index)"
    yield "func.func private @write(index, index, index)"
    yield "func.func @entry() {"
    for n in range(max(2, *(len(ty.sizes) for ty in main.parameters + main.results))):
        yield f"%c{n} = arith.constant {n} : index"
    inputs = [f"%in{i}" for i in range(len(main.parameters))]
    outputs = [f"%out{i}" for i in range(len(main.results))]
    for name, ty, argument in zip(inputs, main.parameters, arguments, strict=True):
        yield from read_argument(name, ty, argument.shape)
    takes, gives = (", ".join(ty.spell() for ty in tys) for tys in (main.parameters, main.results))
    yield f"{', '.join(outputs)} = func.call @main({', '.join(inputs)}) : ({takes}) -> ({gives})"
    for name, ty in zip(outputs, main.results, strict=True):
        yield from write_result(name, ty)
    yield "return\n}\n"


def read_results(path: Path, types: Sequence[TensorType]) -> Iterator[Array]:
    with path.open("rb") as file:
        for ty in types:
            shape = np.fromfile(file, np.int64, len(ty.sizes))
            data = np.fromfile(file, NATIVE[ty.element], int(shape.prod())).reshape(shape)
            # Only the low bit of a stored i1 is defined.
            yield np.asarray(data.view(np.uint8) & 1, bool) if ty.element == "i1" else data


def shared_libraries() -> str:
    prefix = Path(shutil.which("mlir-runner-22") or "mlir-runner-22").resolve().parents[1]
    return ",".join(str(min(prefix.glob(f"lib/{name}*"))) for name in LIBRARIES)


def evaluate(lowered: Path, arguments: Sequence[Array], work: Path) -> list[Array]:
    text = lowered.read_bytes()
    main = signature.of_main(text)
    text = b"".join(
        [text[: main.offset], "\n".join(entry_point(main, arguments)).encode(), text[main.offset :]]
    )
    if any(ty.element.startswith("u") for ty in main.parameters + main.results):
        # Lowerings leave casts between unsigned and signless types, which this turns into no-ops.
        text = re.sub(rb"(?<=[<x ])ui(?=\d)", b"i", text)
    soft_float = [SOFT_FLOAT] if b"f8E" in text else []

    source, compiled = work / "harness.mlir", work / "harness.mlirbc"
    inputs, outputs = work / "stdin.bin", work / "stdout.bin"
    source.write_bytes(text)
    inputs.write_bytes(b"".join(argument.tobytes() for argument in arguments))
    run("mlir-opt-22", source, *TO_LOOPS, *soft_float, *TO_LLVM, "--emit-bytecode", "-o", compiled)
    options = ["-e=entry", "--entry-point-result=void", f"--shared-libs={shared_libraries()}"]
    with inputs.open("rb") as stdin, outputs.open("wb") as stdout:
        run("mlir-runner-22", compiled, *options, *KEEP_SUBNORMALS, stdin=stdin, stdout=stdout)
    return list(read_results(outputs, main.results))

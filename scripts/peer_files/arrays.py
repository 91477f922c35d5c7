"""One matrix in each of NumPy's types and layouts, and as Arm's reference model saves it."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
from numpy.lib.format import write_array

from differential import reference

from .files import empty_folder

MATRIX = np.array([[0, 1, 2], [3, 4, 96]])
SIGNED_TYPES = ["int8", "int16", "int32", "int64", "float16", "float32", "float64"]
OTHER_TYPES = ["bool", "uint8", "uint16", "uint32", "uint64"]
# In the order of the results of narrow_floats.mlir.
NARROW_FLOATS = ["bf16", "f8E4M3FN", "f8E5M2"]
SIGNED_MATRIX = MATRIX * [1, -1, 1]


def write_layouts(folder: Path) -> None:
    matrix = SIGNED_MATRIX.astype(np.float32)
    np.save(folder / "big_endian.npy", matrix.astype(">f4"))
    np.save(folder / "fortran_order.npy", np.asfortranarray(matrix))
    np.save(folder / "scalar.npy", matrix[1, 2])
    np.save(folder / "vector.npy", matrix[1])
    for version in (2, 3):
        with (folder / f"version{version}.npy").open("wb") as file:
            write_array(file, matrix, (version, 0))  # type: ignore[no-untyped-call]


def write_narrow_floats(folder: Path, model: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        reference.evaluate(model, [SIGNED_MATRIX.astype(np.float32)], work, len(NARROW_FLOATS))
        for index, element in enumerate(NARROW_FLOATS):
            shutil.copy(work / f"TosaOutput_{index}.npy", folder / f"{element}.npy")


def write_all(folder: Path, inputs: Path) -> None:
    empty_folder(folder)
    for dtype in SIGNED_TYPES:
        np.save(folder / f"{dtype}.npy", SIGNED_MATRIX.astype(dtype))
    for dtype in OTHER_TYPES:
        np.save(folder / f"{dtype}.npy", MATRIX.astype(dtype))
    write_layouts(folder)
    write_narrow_floats(folder, inputs / "narrow_floats.mlir")

"""Reading a model from wherever it is."""

import io
import os
from pathlib import Path
from typing import Any, Protocol

from . import _native
from ._model import Model


class MlirModule(Protocol):
    """A module or an operation of MLIR's Python bindings, such as torch-mlir's or IREE's."""

    @property
    def operation(self) -> Any: ...


Source = str | os.PathLike[str] | bytes | bytearray | memoryview | MlirModule


def load(
    source: Source,
    *,
    release: int | None = None,
    convert_to: int | None = None,
    keep_names: bool = False,
) -> Model:
    """Reads and verifies a model in any format: MLIR text, MLIR bytecode or `.tosa`.

    `source` is a path, the bytes of a file, an MLIR module object, or text of more than one line.
    The model keeps a copy of it. Its LLVM `release` is detected unless it is given. With
    `convert_to`, it is converted to that release, and may then be older than LLVM 17 or mix
    releases. With `keep_names`, values keep the names that they have in the input, through all
    passes and rewrites.
    """
    name, contents = _contents(source)
    return Model(_native.Module.read(name, contents, release, convert_to, keep_names))


def _contents(source: Source) -> tuple[str, bytes | Path]:
    """What errors call it, and its bytes or the file that has them."""
    if isinstance(source, bytes | bytearray | memoryview):
        return "<bytes>", bytes(source)
    if isinstance(source, str) and "\n" in source:
        return "<text>", source.encode(errors="surrogateescape")
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        return os.fsencode(path).decode(errors="replace"), path
    if hasattr(getattr(source, "operation", None), "write_bytecode"):
        file = io.BytesIO()
        source.operation.write_bytecode(file)
        return "<module>", file.getvalue()
    # Other toolkits' modules print as their text.
    if type(source).__str__ is not object.__str__ and not hasattr(source, "__array__"):
        return "<module>", str(source).encode()
    raise TypeError(f"expected a path, bytes or an MLIR module, found {type(source).__name__}")

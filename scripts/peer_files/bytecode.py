"""The bytecode that the tool of each release writes for the ops, and for builtin attributes."""

from pathlib import Path

from .files import empty_folder, mlir_opt, piped, required
from .ops import release_of

RELEASES = range(17, 25)
# The newest is 6, and each release writes that.
OLDER_VERSIONS = range(6)


def as_functions(model: Path, release: int, program: Path) -> bytes | None:
    """The model in that release, without a module around it, and with `@main` named as its op."""
    text = model.read_text()
    flags = [f"--input-version={release_of(text)}", f"--output-version={release}"]
    converted = piped(text.encode(), program, *flags)
    if converted is None or piped(converted, mlir_opt(release)) is None:
        return None
    inside = converted.strip().removeprefix(b"module {").removesuffix(b"}")
    return inside.replace(b"@main(", f"@{model.stem}(".encode())


def write_all(folder: Path, ops: Path, inputs: Path, program: Path) -> None:
    empty_folder(folder)
    builtin = (inputs / "builtin.mlir").read_bytes()
    for release in RELEASES:
        emit = [mlir_opt(release), "--emit-bytecode"]
        parts = [as_functions(model, release, program) for model in sorted(ops.glob("*.mlir"))]
        text = b"".join(part for part in parts if part)
        (folder / f"ops.llvm{release}.mlirbc").write_bytes(required(text, *emit))
        (folder / f"builtin.llvm{release}.mlirbc").write_bytes(required(builtin, *emit))
    for version in OLDER_VERSIONS:
        emit = [mlir_opt(22), "--emit-bytecode", f"--emit-bytecode-version={version}"]
        (folder / f"builtin.version{version}.mlirbc").write_bytes(required(builtin, *emit))

"""Makes folders and runs tools, so that no file comes to hold a path."""

import shutil
import subprocess
from pathlib import Path

from differential import reference


def empty_folder(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)


def piped(given: bytes, *command: str | Path) -> bytes | None:
    """What a command makes of its standard input, unless it fails."""
    done = subprocess.run(command, input=given, capture_output=True, timeout=120)
    return done.stdout if done.returncode == 0 else None


def required(given: bytes, *command: str | Path) -> bytes:
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, timeout=120, check=True
    ).stdout


def mlir_opt(release: int) -> str | Path:
    return reference.TOOLS / "tosa-opt" if release == 24 else f"mlir-opt-{release}"


def serialized(text: bytes, release: int) -> bytes | None:
    """The .tosa file that Arm's translator writes, unless it lacks an op or the release."""
    generic = (
        text if release == 24 else required(text, mlir_opt(release), "--mlir-print-op-generic")
    )
    return piped(generic, reference.TOOLS / "tosa-translate", "--serialize")

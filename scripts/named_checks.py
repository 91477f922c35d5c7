"""Runs a list of functions that each check the program in a folder of their own."""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from differential.compare import MismatchError

Check = Callable[[Path, Path], None]


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise MismatchError(complaint)


def output(*command: str | Path, given: bytes = b"") -> bytes:
    """What a command prints. It must succeed."""
    done = subprocess.run(command, input=given, capture_output=True, timeout=120)
    require(done.returncode == 0, f"{command[0]} failed: {done.stderr.decode()}")
    return done.stdout


def refusal(*command: str | Path) -> str:
    """The message of a command that must exit with 1."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    require(done.returncode == 1, f"{command[0]} exited with {done.returncode}, and not 1")
    return done.stderr.decode()


def main(description: str | None, checks: list[Check]) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    program = parser.parse_args().program.resolve()

    failed = 0
    for check in checks:
        try:
            with tempfile.TemporaryDirectory() as work:
                check(program, Path(work))
            print(f"ok   {check.__name__}", flush=True)
        except MismatchError as error:
            print(f"FAIL {check.__name__}: {error}", flush=True)
            failed += 1
    return 1 if failed else 0

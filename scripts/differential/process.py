"""Runs other programs."""

import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import IO

TIMEOUT_SECONDS = 900


class CommandError(Exception):
    """A program failed. The message has its command line and the start of what it said."""

    def __init__(self, command: Sequence[str | Path], status: int | None, said: bytes) -> None:
        self.program = command[0]
        # Status 1 is an orderly refusal.
        self.crashed = status != 1
        ending = "timed out" if status is None else f"exit status {status}"
        self.said = said.decode(errors="replace")
        lines = [line[:300] for line in self.said.splitlines()[:6]]
        super().__init__("\n".join([shlex.join(map(str, command)), ending, *lines]))


def run(
    *command: str | Path,
    stdin: IO[bytes] | int = subprocess.DEVNULL,
    stdout: IO[bytes] | int = subprocess.DEVNULL,
) -> str:
    """Returns what the program has written to standard error."""
    try:
        done = subprocess.run(
            command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise CommandError(command, None, error.stderr or b"") from error
    if done.returncode != 0:
        raise CommandError(command, done.returncode, done.stderr)
    return done.stderr.decode(errors="replace")

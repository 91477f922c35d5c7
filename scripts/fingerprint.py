"""Summarises what printed functions compute, whatever their SSA names and the order of their ops.

Handles straight-line functions with one single-result op on each line, as the workloads have.
"""

import hashlib
import re
from pathlib import Path

NAME = re.compile(rb"%\w+")
FUNCTION = re.compile(rb"func\.func [^@]*@(\w+)")


def fingerprints(path: Path) -> dict[str, bytes]:
    """For each function, a hash of its `return` in which each operand stands as its own hash."""
    functions: dict[str, bytes] = {}
    values: dict[bytes, bytes] = {}
    current = ""

    def digest(text: bytes) -> bytes:
        return hashlib.sha256(NAME.sub(lambda name: values[name[0]], text)).digest()

    with path.open("rb") as file:
        for line in map(bytes.strip, file):
            if header := FUNCTION.match(line):
                current = header[1].decode()
                values = {name: b"argument %d" % i for i, name in enumerate(NAME.findall(line))}
            elif line.startswith(b"%"):
                name, _, op = line.partition(b" = ")
                values[name] = digest(op)
            elif line.startswith(b"return"):
                functions[current] = digest(line)
    return functions


def same_constants(ours: Path, theirs: Path) -> bool:
    expected = fingerprints(theirs)
    return bool(expected) and fingerprints(ours) == expected

"""Hands many modules to one run of an `mlir-opt`-like tool, and sorts its answers."""

import os
import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

# An older tool gives the line of the chunk and then an offset. Two lines of excerpt follow,
# and then the notes.
LOCATED_ERROR = re.compile(
    r"^(?:within split at )?<stdin>:(\d+)(?: offset :\d+)?:\d+: error: (.*)\n.*\n.*"
    r"((?:\nnote: .*)*)",
    re.MULTILINE,
)
BATCH_SIZE = 200
TIMEOUT_SECONDS = 300
SPLIT = b"// -----\n"
FOREIGN = "--allow-unregistered-dialect"


@dataclass(frozen=True)
class Answer:
    """What a tool made of one module. `errors` are the located ones; a crash has none."""

    output: bytes
    errors: Sequence[str]
    said: str

    def __str__(self) -> str:
        return self.errors[0] if self.errors else self.said[:300]


def ask(command: Sequence[str | Path], texts: Sequence[bytes]) -> list[Answer]:
    """Runs all the modules through one process, and halves the batch if that crashes."""
    if not texts:
        return []
    try:
        done = subprocess.run(
            [*command, FOREIGN, "--split-input-file"],
            input=SPLIT.join(texts),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        done = subprocess.CompletedProcess(command, -1, b"", b"timed out")
    said, outputs = done.stderr.decode(errors="replace"), done.stdout.split(SPLIT)
    if done.returncode not in (0, 1) or len(outputs) != len(texts):
        if len(texts) == 1:
            return [Answer(b"", [], f"exit status {done.returncode}: {said}")]
        middle = len(texts) // 2
        return ask(command, texts[:middle]) + ask(command, texts[middle:])

    errors = [(int(line), text + note) for line, text, note in LOCATED_ERROR.findall(said)]
    answers, first = [], 0
    for text, output in zip(texts, outputs, strict=True):
        end = first + text.count(b"\n") + 1
        own = [message for line, message in errors if first <= line < end]
        answers.append(Answer(output.strip() and output.strip() + b"\n", own, said))
        first = end
    return answers


def ask_in_batches(command: Sequence[str | Path], texts: Sequence[bytes]) -> list[Answer]:
    """Like `ask`, for any number of modules."""
    batches = [texts[start : start + BATCH_SIZE] for start in range(0, len(texts), BATCH_SIZE)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(chain.from_iterable(pool.map(lambda batch: ask(command, batch), batches)))

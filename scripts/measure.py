"""Wall time and peak memory of commands that are to be compared."""

import json
import shlex
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from differential.process import run

# A few runs say little about a command that takes a millisecond, so a turn repeats it.
TURN_SECONDS = 0.1
MOST_RUNS_IN_A_TURN = 40


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    # Removed before each run: how long it takes to free an old file is up to the disk.
    output: Path | None = None


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def measure(*commands: Command, rounds: int) -> list[Cost]:
    """The commands take turns, so that a spell of load on the machine slows them all alike."""
    with tempfile.TemporaryDirectory() as directory:
        report = Path(directory, "report")
        warm_ups = [warm_up(command, report) for command in commands]
        times: list[list[float]] = [[] for _ in commands]
        for _ in range(rounds):
            for command, rough, found in zip(commands, warm_ups, times, strict=True):
                found += take_turn(command, rough.seconds, report)
    return [
        Cost(statistics.median(found), rough.peak_bytes)
        for rough, found in zip(warm_ups, times, strict=True)
    ]


def measure_once(command: Command) -> Cost:
    if command.output:
        command.output.unlink(missing_ok=True)
    with tempfile.NamedTemporaryFile() as report:
        return warm_up(command, Path(report.name))


def warm_up(command: Command, report: Path) -> Cost:
    """GNU time gives the peak resident memory, and the time to a hundredth of a second."""
    run("time", "--format=%e %M", f"--output={report}", *command.words)
    seconds, kibibytes = map(float, report.read_text().split())
    return Cost(seconds, int(kibibytes) * 1024)


def take_turn(command: Command, rough_seconds: float, report: Path) -> list[float]:
    runs = max(1, int(TURN_SECONDS / max(rough_seconds, TURN_SECONDS / MOST_RUNS_IN_A_TURN)))
    options = ["-N", f"--runs={runs}", f"--export-json={report}"]
    if command.output:
        options.append(f"--prepare=rm -f {shlex.quote(str(command.output))}")
    run("hyperfine", *options, shlex.join(map(str, command.words)))
    times: list[float] = json.loads(report.read_text())["results"][0]["times"]
    return times

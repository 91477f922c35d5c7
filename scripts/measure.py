"""Wall time and peak memory of one command."""

import json
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path

from differential.process import run

# A median of a few runs says little about a command that takes a millisecond.
LEAST_SECONDS = 0.5
MOST_RUNS = 200


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def measure(*command: str | Path, runs: int) -> Cost:
    """One run under GNU time gives the peak resident memory; hyperfine gives the median time."""
    with tempfile.TemporaryDirectory() as directory:
        usage, timing = Path(directory, "usage"), Path(directory, "timing.json")
        run("time", "--format=%e %M", f"--output={usage}", *command)
        rough_seconds, kibibytes = map(float, usage.read_text().split())
        runs = max(runs, int(LEAST_SECONDS / max(rough_seconds, LEAST_SECONDS / MOST_RUNS)))
        options = ["-N", "--warmup=1", f"--runs={runs}", f"--export-json={timing}"]
        run("hyperfine", *options, shlex.join(map(str, command)))
        return Cost(json.loads(timing.read_text())["results"][0]["median"], int(kibibytes) * 1024)

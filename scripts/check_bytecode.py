#!/usr/bin/env python3
"""Exchange every `print` case of a corpus as bytecode with its release's tool, in both directions.

The tool's bytecode must read as the same module as the text does, locations included and with no
hint of the release, and the tool must read ours as the same module. Each case is tried in the
newest version of the format and in one older. It is also converted to one other release, whose tool
must take our bytecode for the same module as our text.
"""

import argparse
import os
import random
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from check_versions import RELEASES, Case, choose_cases

NEWEST = 6
FOREIGN = "--allow-unregistered-dialect"
LOCATIONS = "--mlir-print-debuginfo"
# The least share of the cases that each kind of check must reach.
FLOORS = {"read": 0.97, "written": 0.97, "read after conversion": 0.8, "converted": 0.8}
# Properties that are written by name come back as attributes in a tool that lacks the op.
UNKNOWN_PROPERTIES = re.compile(rb'"(?!tosa\.|func\.|builtin\.)[\w.]+"\([^\n]*<\{')
# Arm's tools know the quantized types only after a TOSA op, also in their own bytecode.
QUANTIZED = b"!quant."

Verdicts = list[tuple[str, str | None]]


def output(command: list[str | Path], given: bytes | None) -> bytes | None:
    if given is None:
        return None
    done = subprocess.run([*command, FOREIGN], input=given, capture_output=True, timeout=120)
    return done.stdout if done.returncode == 0 else None


@dataclass(frozen=True)
class Exchange:
    """One text on its way through bytecode, between the program and a release's tool."""

    program: Path
    tool: str | Path
    release: int
    text: bytes
    version: int

    @property
    def emit(self) -> list[str]:
        return ["--emit-bytecode", f"--emit-bytecode-version={self.version}"]

    def reads_theirs(self) -> bool | None:
        """`None` if there is nothing to compare."""
        named: list[str | Path] = [self.program, f"--input-version={self.release}", LOCATIONS]
        expected = output(named, self.text)
        theirs = output([self.tool, *self.emit], self.text)
        if expected is None or theirs is None or self.loses_properties():
            return None
        # The tool of LLVM 18 names no input file, so its locations differ.
        if self.release == 18:
            return output([self.program], theirs) == output(named[:-1], self.text)
        return output([self.program, LOCATIONS], theirs) == expected

    def writes_ours(self) -> bool | None:
        expected = output([self.tool], self.text)
        ours = output([self.program, f"--input-version={self.release}", *self.emit], self.text)
        is_arms = self.release > 22
        if expected is None or ours is None or self.loses_properties():
            return None
        if is_arms and (QUANTIZED in self.text or UNKNOWN_PROPERTIES.search(expected)):
            return None
        return output([self.tool], ours) == expected

    def loses_properties(self) -> bool:
        return self.version < 5 and bool(UNKNOWN_PROPERTIES.search(self.text))


def check(program: Path, tools: dict[int, str | Path], seed: int, case: Case) -> Verdicts:
    """What was checked, and for each check that failed, which one it was."""
    chance = random.Random(f"{seed} {case.id}")
    older = chance.randrange(NEWEST)
    target = chance.choice([release for release in RELEASES if release != case.release])
    versions = [f"--input-version={case.release}", f"--output-version={target}"]
    converted = output([program, *versions], case.text)
    trials = [
        ("read", "written", case.release, case.text, NEWEST),
        ("read in an older version", "written in an older version", case.release, case.text, older),
        ("read after conversion", "converted", target, converted, chance.choice([NEWEST, older])),
    ]
    verdicts: Verdicts = []
    for reading, writing, release, text, version in trials:
        if text is None:
            continue
        exchange = Exchange(program, tools[release], release, text, version)
        for what, holds in [(reading, exchange.reads_theirs()), (writing, exchange.writes_ours())]:
            failure = f"FAIL {case.id}: not {what}, LLVM {release}, version {version}"
            if holds is not None:
                verdicts.append((what, None if holds else failure))
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--corpus", metavar="DIR", type=Path, required=True)
    parser.add_argument("--sample", metavar="N", type=int, help="only this many cases")
    parser.add_argument("--seed", metavar="N", type=int, default=0)
    parser.add_argument("--only", metavar="REGEX", default="", help="ids of the cases")
    args = parser.parse_args()

    cases = choose_cases(args.corpus, args.only, args.sample, args.seed)
    tools: dict[int, str | Path] = {release: f"mlir-opt-{release}" for release in RELEASES}
    tools[24] = Path(sys.executable).with_name("tosa-opt")

    passed: Counter[str] = Counter()
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for verdicts in pool.map(lambda case: check(args.program, tools, args.seed, case), cases):
            for what, failure in verdicts:
                passed[what] += failure is None
                if failure:
                    failures += 1
                    print(failure, flush=True)
    for what, count in passed.items():
        print(f"{count:6} {what}, of {len(cases)} cases")
    for what, share in FLOORS.items():
        if passed[what] < share * len(cases) and not args.only:
            failures += 1
            print(f"FAIL: fewer than {share:.0%} were {what}")
    print(f"{passed.total()} passed, {failures} failed")
    return 0 if passed.total() and not failures else 1


if __name__ == "__main__":
    sys.exit(main())

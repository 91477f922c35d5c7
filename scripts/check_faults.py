#!/usr/bin/env python3
"""Show that check_ops.py can fail: give PROGRAM one fault at a time, and expect each to be caught.

A wrapper stands in for PROGRAM and changes the module that it is given. The variants that the fault
applies to are then checked as CI checks them. The fault is caught if one of them gives a wrong
result, not a crash or a refusal, and passes behind the same wrapper without the fault.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from differential.compare import MismatchError
from differential.ops import VARIANTS
from differential.outcome import CI_SEED, Outcome, check_variant
from differential.variants import Variant
from faults.table import FAULTS, NO_FAULT, Fault

SCRIPTS = Path(__file__).resolve().parent
# The checks that cover every op. `rewrites` is meant only for those of the 1.1 draft.
CHECKS = ["kernels", "lowering"]


@dataclass(frozen=True)
class Experiment:
    """One fault, under one of the checks."""

    check: str
    fault: Fault
    program: Path
    root: Path

    @property
    def work(self) -> Path:
        return self.root / re.sub(r"\W", "-", f"{self.check} {self.fault.name}")

    def variants(self) -> list[Variant]:
        of_op = [variant for variant in VARIANTS if variant.op == self.fault.op]
        return [variant for variant in of_op if re.search(self.fault.choices, variant.name)]

    def wrapper(self, fault_name: str) -> Path:
        """Writes an executable that takes the program's arguments."""
        command = ["env", f"PYTHONPATH={SCRIPTS}", sys.executable, "-S", "-m", "faults.wrapper"]
        command += [self.check, fault_name, str(self.program)]
        path = self.work / "wrapper.sh"
        self.work.mkdir(parents=True, exist_ok=True)
        path.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        path.chmod(0o755)
        return path

    def outcome(self, fault_name: str, variant: Variant) -> Outcome:
        return check_variant(self.check, self.wrapper(fault_name), self.work, variant, CI_SEED)


def hunt(experiment: Experiment) -> tuple[Variant | None, str]:
    """The first variant that catches the fault, or else the reason that none did."""
    variants = experiment.variants()
    reason = f"none of its {len(variants)} variants gave a wrong result"
    for variant in variants:
        faulty = experiment.outcome(experiment.fault.name, variant)
        if isinstance(faulty.error, MismatchError):
            sound = experiment.outcome(NO_FAULT, variant)
            if not sound.judge:
                return None, f"{variant.name} does not pass without the fault\n{sound.error}"
            shutil.rmtree(experiment.work)
            return variant, ""
        if faulty.error:
            reason = f"{variant.name} did not run\n{faulty.error}"
    return None, reason


def command_line_agrees(experiment: Experiment, variant: Variant) -> bool:
    """Whether check_ops.py itself exits with 1 on the fault, and with 0 without it."""

    def status(fault_name: str) -> int:
        command = [sys.executable, str(SCRIPTS / "check_ops.py"), experiment.check]
        command += [str(experiment.wrapper(fault_name)), f"--work={experiment.work}"]
        command += [f"--only=^{re.escape(variant.name)}$"]
        return subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode

    return status(experiment.fault.name) == 1 and status(NO_FAULT) == 0


def parse_arguments() -> argparse.Namespace:
    work = SCRIPTS.parent / "target" / "faults"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=CHECKS)
    parser.add_argument("--only", metavar="REGEX", default="", help="names of the faults")
    parser.add_argument("--jobs", metavar="N", type=int, default=os.cpu_count())
    parser.add_argument("--work", metavar="DIR", type=Path, default=work, help="keeps failures")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    experiments = [
        Experiment(check, fault, args.program.resolve(), args.work.resolve())
        for check in args.checks
        for fault in FAULTS.values()
        if re.search(args.only, fault.name)
    ]
    caught: list[tuple[Experiment, Variant]] = []
    with ThreadPoolExecutor(args.jobs) as pool:
        hunts = pool.map(hunt, experiments)
        for experiment, (variant, reason) in zip(experiments, hunts, strict=True):
            which = f"{experiment.check}: {experiment.fault.name}"
            if variant:
                print(f"{which}: caught by {variant.name}", flush=True)
                caught.append((experiment, variant))
            else:
                print(f"FAIL {which}: {reason}", flush=True)

    print(f"{len(caught)} of {len(experiments)} faults caught")
    if not caught or len(caught) < len(experiments):
        return 1
    if not command_line_agrees(*caught[0]):
        print("FAIL: the exit status of check_ops.py does not follow what it finds")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

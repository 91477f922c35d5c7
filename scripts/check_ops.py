#!/usr/bin/env python3
"""Check PROGRAM's kernels, or its lowering to linalg, on seeded random instances of every op.

Round R of `--seed S` is the only round of `--seed S+R`, so any failure can be run again alone.
"""

import argparse
import os
import re
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from differential.checks import CHECKS, NOT_LOWERED, Trial
from differential.compare import MismatchError
from differential.ops import GENERATORS
from differential.process import CommandError

# An instance that nobody can judge is counted, and another is drawn in its place.
DRAWS = 12
UNJUDGED = "no judge"


@dataclass
class Outcome:
    judges: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)


def check_round(check: str, program: Path, work: Path, op: str, seed: int, out: Outcome) -> None:
    optional = check == "lowering" and op in NOT_LOWERED
    for draw in range(1 if optional else DRAWS):
        trial = Trial(program, op, f"{op}-{seed}-{draw}", work / check / f"{op}-{seed}-{draw}")
        shutil.rmtree(trial.work, ignore_errors=True)
        trial.work.mkdir(parents=True)
        try:
            judge = CHECKS[check](trial)
        except (CommandError, MismatchError, OSError) as error:
            out.failures.append(f"FAIL {op}, --seed {seed}, files in {trial.work}\n{error}")
            return
        out.judges[judge or UNJUDGED] += 1
        if judge:
            shutil.rmtree(trial.work)
            return
    if not optional:
        out.failures.append(f"FAIL {op}, --seed {seed}, files in {trial.work}\nnever judged")


def check_op(check: str, program: Path, work: Path, seeds: range, op: str) -> Outcome:
    outcome = Outcome()
    for seed in seeds:
        check_round(check, program, work, op, seed, outcome)
    return outcome


def main() -> int:
    work = Path(__file__).resolve().parents[1] / "target" / "differential"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--seed", metavar="N", type=int, default=0)
    parser.add_argument("--rounds", metavar="N", type=int, default=3, help="instances of each op")
    parser.add_argument("--only", metavar="REGEX", default="", help="ops to check")
    parser.add_argument("--jobs", metavar="N", type=int, default=os.cpu_count())
    parser.add_argument("--work", metavar="DIR", type=Path, default=work, help="keeps failures")
    args = parser.parse_args()

    ops = [op for op in GENERATORS if re.search(args.only, op)]
    seeds = range(args.seed, args.seed + args.rounds)
    check = partial(check_op, args.check, args.program.resolve(), args.work, seeds)
    judges: Counter[str] = Counter()
    failed = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for op, outcome in zip(ops, pool.map(check, ops), strict=True):
            tally = "; ".join(f"{judge}: {n}" for judge, n in sorted(outcome.judges.items()))
            print(f"{op:24}{tally}", *outcome.failures, sep="\n", flush=True)
            judges += outcome.judges
            failed += len(outcome.failures)
    if unjudged := judges.pop(UNJUDGED, 0):
        print(f"{unjudged} instances had no judge: see refusals.txt under {args.work / args.check}")
    print(f"{judges.total()} passed, {failed} failed")
    return 0 if judges and not failed else 1


if __name__ == "__main__":
    sys.exit(main())

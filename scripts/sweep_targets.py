#!/usr/bin/env python3
"""Send every variant of every op through PROGRAM's targets, to their real consumers.

Each variant comes in three forms: with static sizes, with dynamic sizes, and with constants for all
operands but the first. A case must come out with the values that `--run` gives for the input, or be
named in a located error. To name an op that the consumer gets right as it is fails too.
"""

import argparse
import os
import random
import re
import shutil
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from differential import edges, ops
from differential.builder import Instance
from differential.compare import BOUNDS
from differential.outcome import CI_SEED
from differential.variants import Form, Variant
from promise import TARGETS, Case, Verdict

VARIANTS = [*ops.VARIANTS, *edges.VARIANTS]
# The share of all cases that must come out right.
FLOORS = {
    "iree": 0.8,
    "ethos-u": 0.5,
    "ethos-u55": 0.38,
    "ethos-u85": 0.5,
    "ml-sdk": 0.8,
    "tosa-1.0": 0.8,
}
# A sample may fall short of the floor by chance.
SAMPLE_SLACK = 0.7


@dataclass(frozen=True)
class Task:
    # A variant cannot be sent to another process, but its number can.
    number: int
    form: Form

    @property
    def name(self) -> str:
        return f"{VARIANTS[self.number].name} form={self.form.value}"


def instance_of(variant: Variant, form: Form, target: str, seed: int) -> Instance:
    # IREE flushes subnormal numbers to zero, as TOSA allows.
    draw = partial(variant.instance_in, form, str(seed), subnormals=target != "iree")
    instance = draw(strict=False)
    if "i48>" in instance.text and target != "iree":
        # TOSA has no cast from i48, so that is what the function returns.
        return draw(strict=True)
    return instance


def attempt(args: argparse.Namespace, target: str, task: Task) -> tuple[Verdict, str] | None:
    """None if the form makes no difference to the variant, so that the static case covers it."""
    variant = VARIANTS[task.number]
    instance = instance_of(variant, task.form, target, args.seed)
    if task.form is not Form.STATIC:
        static = instance_of(variant, Form.STATIC, target, args.seed)
        is_dynamic = "?" in instance.text
        has_weights = len(instance.arguments) < len(static.arguments)
        if not (is_dynamic if task.form is Form.DYNAMIC else has_weights):
            return None
    work = args.work / target / re.sub(r"\W", "-", f"{task.name} {args.seed}")
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    case = Case(args.program.resolve(), target, instance, BOUNDS.get(variant.op), work)
    verdict, said = case.judge()
    if verdict.is_failure:
        return verdict, f"files in {work}\n{said}"
    shutil.rmtree(work)
    return verdict, said


def tasks_for(args: argparse.Namespace, target: str) -> list[Task]:
    every = [Task(number, form) for number in range(len(VARIANTS)) for form in Form]
    tasks = [task for task in every if re.search(args.only, task.name)]
    if args.sample is None or args.sample >= len(tasks):
        return tasks
    return random.Random(f"{target} {args.seed}").sample(tasks, args.sample)


def sweep(args: argparse.Namespace, target: str) -> bool:
    """Prints the failures and the counts, and says whether the target passes."""
    tasks = tasks_for(args, target)
    counts: Counter[Verdict] = Counter()
    with ProcessPoolExecutor(args.jobs) as pool:
        outcomes = pool.map(partial(attempt, args, target), tasks)
        for task, outcome in zip(tasks, outcomes, strict=True):
            if outcome is None:
                continue
            verdict, said = outcome
            counts[verdict] += 1
            if verdict.is_failure or args.verbose:
                mark = "FAIL" if verdict.is_failure else "ok  "
                print(f"{mark} {target}, {task.name}: {verdict.value}. {said}", flush=True)

    tally = ", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict)
    print(f"{target}: {counts.total()} cases: {tally}", flush=True)
    share = 0 if args.only else FLOORS[target] * (SAMPLE_SLACK if args.sample else 1)
    if counts[Verdict.RIGHT] < share * counts.total() or not counts:
        print(f"FAIL {target}: too few cases come out right; the floor is {share:.0%}")
        return False
    return not any(verdict.is_failure for verdict in counts)


def parse_arguments() -> argparse.Namespace:
    work = Path(__file__).resolve().parents[1] / "target" / "differential" / "targets"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--target", choices=TARGETS, action="append", help="by default, all")
    parser.add_argument("--sample", metavar="N", type=int, help="cases for each target")
    parser.add_argument("--seed", metavar="N", type=int, default=CI_SEED)
    parser.add_argument("--only", metavar="REGEX", default="", help="names of the cases")
    parser.add_argument("--verbose", action="store_true", help="print every case")
    parser.add_argument("--jobs", metavar="N", type=int, default=os.cpu_count())
    parser.add_argument("--work", metavar="DIR", type=Path, default=work, help="keeps failures")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    passes = [sweep(args, target) for target in args.target or TARGETS]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())

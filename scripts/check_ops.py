#!/usr/bin/env python3
"""Check PROGRAM's kernels, or its lowering to linalg, on every variant of every op.

Or check its .tosa files against Arm's, or its rewrites of the variants of the 1.1 draft.

A variant fixes the element types and the modes, as in `clamp element=f32 nan_mode=IGNORE`. Its
shapes and data follow from its name and the seed, so `--only` and `--seed` repeat a failure.
Round R of `--seed S` is the only round of `--seed S+R`.
"""

import argparse
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, product
from pathlib import Path

from differential.checks import CHECKS
from differential.ops import OF_THE_DRAFT, VARIANTS
from differential.outcome import CI_SEED, Outcome, check_variant
from differential.variants import Variant

# How many variants must have a judge, in each round of a run without `--only`.
LEAST_JUDGED = {"kernels": 1380, "lowering": 1225, "rewrites": 253, "flatbuffers": 1230}
# Every other op must have a judge for some variant.
NEVER_JUDGED = {
    # These are not lowered to linalg.
    "lowering": r"variable|(reshape|row_gather)_block_scaled",
    # Arm's translator or reference model lacks these, or lacks their release.
    "flatbuffers": r"apply_scale|call|div|exp2_shape|fully_connected|int_div|reduce_prod",
}


def print_op(op: str, outcomes: Sequence[Outcome]) -> None:
    judges = Counter(outcome.judge for outcome in outcomes if outcome.judge)
    tally = "; ".join(f"{judge}: {count}" for judge, count in sorted(judges.items()))
    print(f"{op:24}{tally}")
    for outcome in outcomes:
        which = f"{outcome.variant.name}, --seed {outcome.seed}"
        if outcome.error:
            print(f"FAIL {which}, files in {outcome.work}\n{outcome.error}")
        elif not outcome.judge:
            print(f"  no judge: {which}")
    sys.stdout.flush()


def shortfalls(check: str, outcomes: Sequence[Outcome], is_whole: bool) -> Iterator[str]:
    """The ways in which too little was judged. A failed variant counts as judged."""
    judged = [outcome for outcome in outcomes if outcome.judge or outcome.error]
    if not judged:
        yield "nothing was judged"
    ops = {outcome.variant.op for outcome in outcomes}
    judged_ops = {outcome.variant.op for outcome in judged}
    for op in sorted(ops - judged_ops):
        if not re.fullmatch(NEVER_JUDGED.get(check, ""), op):
            yield f"no variant of {op} was judged"
    if is_whole:
        for seed in sorted({outcome.seed for outcome in outcomes}):
            count = sum(outcome.seed == seed for outcome in judged)
            if count < LEAST_JUDGED[check]:
                yield f"--seed {seed} judged {count} variants, fewer than {LEAST_JUDGED[check]}"


def parse_arguments() -> argparse.Namespace:
    work = Path(__file__).resolve().parents[1] / "target" / "differential"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--seed", metavar="N", type=int, default=CI_SEED)
    parser.add_argument("--rounds", metavar="N", type=int, default=1, help="seeds to try")
    parser.add_argument("--only", metavar="REGEX", default="", help="names of the variants")
    parser.add_argument("--jobs", metavar="N", type=int, default=os.cpu_count())
    parser.add_argument("--work", metavar="DIR", type=Path, default=work, help="keeps failures")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    candidates = OF_THE_DRAFT if args.check == "rewrites" else VARIANTS
    variants = [variant for variant in candidates if re.search(args.only, variant.name)]
    seeds = range(args.seed, args.seed + args.rounds)

    def check(task: tuple[Variant, int]) -> Outcome:
        return check_variant(args.check, args.program.resolve(), args.work, *task)

    outcomes: list[Outcome] = []
    with ThreadPoolExecutor(args.jobs) as pool:
        finished = pool.map(check, product(variants, seeds))
        for op, group in groupby(finished, lambda outcome: outcome.variant.op):
            of_op = list(group)
            print_op(op, of_op)
            outcomes += of_op

    missing = list(shortfalls(args.check, outcomes, is_whole=not args.only))
    for shortfall in missing:
        print(f"FAIL: {shortfall}")
    passed = sum(outcome.judge is not None for outcome in outcomes)
    failed = sum(outcome.error is not None for outcome in outcomes)
    unjudged = len(outcomes) - passed - failed
    if unjudged:
        print(f"Why a variant had no judge is in its refusals.txt, under {args.work / args.check}")
    print(f"{len(variants)} variants: {passed} passed, {failed} failed, {unjudged} had no judge")
    return 1 if failed or missing else 0


if __name__ == "__main__":
    sys.exit(main())

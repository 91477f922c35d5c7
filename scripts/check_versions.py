#!/usr/bin/env python3
"""Convert every `print` case of a corpus to every other release, and judge each result.

A result must be accepted by the target's own tool and compute what the original does. A refusal
must be located, and of a kind that docs/versions.md lists. What the tools of LLVM 18, 20, 23
and 24 print must print back unchanged. A case may be refused or skipped, so each kind of check must
also reach a stated share of the cases that it is meant for.
"""

import argparse
import csv
import math
import os
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from differential.batch import BATCH_SIZE, Answer, ask

RELEASES = range(17, 25)
# The corpus has no text of these, so their tools' own output stands in for it.
PRINTED_BACK = (18, 20, 23, 24)
# The corpus has this many distinct cases.
LEAST_CASES = 3062
# What is counted, what it is a share of, and the least share.
FLOORS = [
    ("accepted", "conversions", 0.85),
    ("converted from outside LLVM's tests", "conversions from outside LLVM's tests", 0.95),
    ("equivalent", "conversions to evaluate", 0.6),
    ("results compared", "conversions to evaluate", 0.5),
    ("printed back", "conversions to print back", 0.85),
    ("printed back in generic form", "conversions to print back", 0.85),
    ("printed back when detected", "conversions to print back", 0.85),
]
# In elements. Tests of level limits have tensors of gigabytes.
LARGEST_EVALUATED = 1 << 13
UNEVALUATED = re.compile("and is not checked|no function to check|inconclusive")
COMPARED = "largest difference"
# Arm's tool lacks these two dialects, so it keeps their generic form, and we do not.
UNREGISTERED = re.compile(rb'"arith.constant"|"tensor.cast"')
GENERIC = "--mlir-print-op-generic"
DOCS = Path(__file__).resolve().parents[1] / "docs" / "versions.md"


@dataclass(frozen=True)
class Case:
    id: str
    release: int
    text: bytes

    @property
    def is_from_llvm(self) -> bool:
        return self.id.split("/")[1].startswith("llvm")

    @property
    def largest_tensor(self) -> int:
        shapes = re.findall(rb"tensor<([\dx?]*)x", self.text)
        return max((math.prod(map(int, re.findall(rb"\d+", s))) for s in shapes), default=0)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def check(self, holds: bool, what: str, failure: str) -> None:
        self.counts[what] += holds
        self.counts["passed"] += holds
        if not holds:
            self.failures.append(failure)


def load(corpus: Path) -> list[Case]:
    @cache
    def lines(name: str) -> list[bytes]:
        return (corpus / name).read_bytes().splitlines()

    cases: dict[tuple[int, bytes], Case] = {}
    with (corpus / "CASES.tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["group"] == "print":
                span = lines(row["file"])[int(row["first"]) - 1 : int(row["last"])]
                code = [line + b"\n" for line in span if not line.lstrip().startswith(b"//")]
                case = Case(row["id"], int(row["version"]), b"".join(code))
                cases.setdefault((case.release, case.text), case)
    return list(cases.values())


def choose_cases(corpus: Path, only: str, sample: int | None, seed: int) -> list[Case]:
    """The cases whose ids match `only`, or a sample of them. Exits if the corpus is too small."""
    cases = load(corpus)
    if len(cases) < LEAST_CASES:
        print(f"FAIL: the corpus has {len(cases)} cases, fewer than {LEAST_CASES}")
        sys.exit(1)
    cases = [case for case in cases if re.search(only, case.id)]
    if sample and sample < len(cases):
        cases = random.Random(seed).sample(cases, sample)
    return cases


@cache
def refusal_kinds() -> list[str]:
    """The first column of the table of refusals, in which `…` and `N` stand for anything."""
    section = DOCS.read_text().partition("## Refusals")[2].partition("\n## ")[0]
    return re.findall(r"^\| `(.+?)` \|", section, re.MULTILINE)


def kind_of(refusal: str) -> str | None:
    def pattern(kind: str) -> str:
        return re.escape(kind).replace("…", ".+").replace(r"LLVM\ N", r"LLVM \d+")

    return next((kind for kind in refusal_kinds() if re.search(pattern(kind), refusal)), None)


@dataclass(frozen=True)
class Batch:
    """Cases of one release on their way to another."""

    program: Path
    tool: str
    cases: Sequence[Case]
    target: int
    evaluates: bool

    def run(self) -> Tally:
        tally = Tally()
        tally.counts["conversions"] = len(self.cases)
        versions = [f"--input-version={self.cases[0].release}", f"--output-version={self.target}"]
        converted = self.convert(tally, [self.program, *versions])
        judged = ask([self.tool], list(converted.values()))
        for case, answer in zip(converted, judged, strict=True):
            tally.check(bool(answer.output), "accepted", self.blame(case, f"rejected: {answer}"))
        if self.evaluates:
            tally.counts["conversions to evaluate"] = len(self.cases)
            self.compare_results(tally, [self.program, *versions], list(converted))
        if self.target in PRINTED_BACK:
            tally.counts["conversions to print back"] = len(self.cases)
            generic = ask([self.tool, GENERIC], list(converted.values()))
            self.print_back(tally, dict(zip(converted, judged, strict=True)))
            self.print_back(tally, dict(zip(converted, generic, strict=True)), GENERIC)
        return tally

    def convert(self, tally: Tally, command: list[str | Path]) -> dict[Case, bytes]:
        converted = {}
        answers = ask(command, [case.text for case in self.cases])
        for case, answer in zip(self.cases, answers, strict=True):
            if not case.is_from_llvm:
                tally.counts["conversions from outside LLVM's tests"] += 1
                tally.counts["converted from outside LLVM's tests"] += bool(answer.output)
            if answer.output:
                converted[case] = answer.output
                continue
            kinds = [kind_of(error) for error in answer.errors]
            is_listed = bool(kinds) and all(kinds)
            tally.check(is_listed, "refused", self.blame(case, f"unlisted refusal: {answer}"))
            tally.refusals.update(filter(None, kinds[:1]))
        return converted

    def compare_results(self, tally: Tally, command: list[str | Path], cases: list[Case]) -> None:
        cases = [case for case in cases if case.largest_tensor <= LARGEST_EVALUATED]
        answers = ask([*command, "--check-equivalence"], [case.text for case in cases])
        # A program that ignores the flag prints the module too, but reports no comparison.
        # The answers of one process share what it said.
        reports = {answer.said for answer in answers}
        tally.counts["results compared"] += sum(said.count(COMPARED) for said in reports)
        for case, answer in zip(cases, answers, strict=True):
            if answer.errors and all(UNEVALUATED.search(error) for error in answer.errors):
                continue
            tally.check(bool(answer.output), "equivalent", self.blame(case, f"differs: {answer}"))

    def print_back(self, tally: Tally, printed: dict[Case, Answer], *flags: str) -> None:
        texts = {
            case: answer.output
            for case, answer in printed.items()
            if answer.output and not UNREGISTERED.search(answer.output)
        }
        told = ask([self.program, *flags, f"--input-version={self.target}"], [*texts.values()])
        for (case, text), answer in zip(texts.items(), told, strict=True):
            # LLVM 20 prints a `cond_if` with inputs as text that it cannot read itself.
            if answer.errors and not ask([self.tool], [text])[0].output:
                continue
            failure = self.blame(case, f"prints back changed {flags}: {answer}")
            what = "printed back in generic form" if GENERIC in flags else "printed back"
            tally.check(answer.output == text, what, failure)
            if GENERIC in flags:
                continue
            # Text without a marker is taken for another release. If it is not valid there, a
            # note must name the right one.
            [answer] = ask([self.program], [text])
            is_advised = re.search(rf"is valid in .*\b{self.target}\b", str(answer))
            failure = self.blame(case, f"prints back changed when detected: {answer}")
            what = "advised" if is_advised else "printed back when detected"
            tally.check(answer.output == text or bool(is_advised), what, failure)

    def blame(self, case: Case, why: str) -> str:
        return f"FAIL {case.id} to {self.target}: {why}"


def batches(args: argparse.Namespace, cases: list[Case]) -> Iterator[Batch]:
    for source in RELEASES:
        own = [case for case in cases if case.release == source]
        for target in (release for release in args.to if release != source):
            tool = args.tosa_opt_24 if target == 24 else f"mlir-opt-{target}"
            for start in range(0, len(own), BATCH_SIZE):
                part = own[start : start + BATCH_SIZE]
                yield Batch(args.program.resolve(), tool, part, target, not args.no_equivalence)


def check_floors(total: Tally, holds_shares: bool) -> None:
    """Without `holds_shares`, it is enough that each check ran once."""
    for what, among, share in FLOORS:
        count = total.counts[what]
        possible = total.counts[among]
        least = math.ceil(share * possible) if holds_shares else min(1, possible)
        print(f"{count:6} {what}, in {possible} {among}")
        if count < least:
            total.failures.append(f"too few {what}")
            print(f"FAIL: that is fewer than {least}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--corpus", metavar="DIR", type=Path, required=True)
    parser.add_argument("--sample", metavar="N", type=int, help="only this many cases")
    parser.add_argument("--seed", metavar="N", type=int, default=0)
    parser.add_argument("--only", metavar="REGEX", default="", help="ids of the cases")
    parser.add_argument("--to", metavar="N", type=int, nargs="+", default=RELEASES)
    parser.add_argument("--no-equivalence", action="store_true", help="do not run the functions")
    parser.add_argument("--jobs", metavar="N", type=int, default=os.cpu_count())
    parser.add_argument(
        "--tosa-opt-24",
        metavar="PATH",
        default=str(Path(sys.executable).with_name("tosa-opt")),
        help="the tosa-opt of PyPI's tosa-tools (default: the one beside this Python)",
    )
    args = parser.parse_args()

    cases = choose_cases(args.corpus, args.only, args.sample, args.seed)
    total = Tally()
    with ThreadPoolExecutor(args.jobs) as pool:
        for tally in pool.map(Batch.run, batches(args, cases)):
            print(*tally.failures, sep="\n", end="\n" * bool(tally.failures), flush=True)
            total.counts += tally.counts
            total.refusals += tally.refusals
            total.failures += tally.failures

    for kind, count in total.refusals.most_common():
        print(f"{count:6} refused: {kind}")
    print(f"{total.counts['advised']:6} advised to name their release")
    # The shares are those of the whole corpus and of all releases, not of a chosen part.
    check_floors(total, holds_shares=not args.only and set(args.to) == set(RELEASES))
    print(f"{total.counts['passed']} passed, {len(total.failures)} failed")
    return 0 if total.counts["passed"] and not total.failures else 1


if __name__ == "__main__":
    sys.exit(main())

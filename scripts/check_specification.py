#!/usr/bin/env python3
"""Compare PROGRAM's strict validation with every type row and limit of a specification's tosa.xml.

Each row must be accepted by the least targets that have it, and refused by those that lack a part
of it. Types that differ from a row's in one place must be refused. Each limit must be accepted
when it is met, and refused when it is passed.
"""

import argparse
import re
import sys
from collections import Counter
from itertools import chain
from pathlib import Path

from differential.batch import Answer, ask_in_batches
from specification import document, limits, rows
from specification.question import VALIDATE, Question

# The subjects on which PROGRAM differs on purpose. docs/validation.md has the reasons.
KNOWN_DIFFERENCES = [r"(cond_if|while_loop) with nesting = (6|256)"]


def is_right(question: Question, answer: Answer) -> bool:
    if question.is_valid:
        return bool(answer.output)
    return any(question.reason in error for error in answer.errors)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("folder", metavar="DIR", type=Path, help="has the tosa.xml")
    parser.add_argument("--only", metavar="REGEX", default="", help="names of the ops")
    args = parser.parse_args()

    specification = document.read(args.folder)
    asked = chain(rows.questions(specification), limits.questions(specification))
    questions = [question for question in asked if re.search(args.only, question.instance.op)]
    texts = [question.instance.text(question.target) for question in questions]
    answers = ask_in_batches([args.program.resolve(), "--input-version=24", VALIDATE], texts)

    outcomes: Counter[tuple[str, str]] = Counter()
    for question, answer in zip(questions, answers, strict=True):
        if is_right(question, answer):
            outcomes[question.kind, "agree"] += 1
        elif any(re.fullmatch(known, question.subject) for known in KNOWN_DIFFERENCES):
            outcomes[question.kind, "differ on purpose"] += 1
        else:
            outcomes[question.kind, "FAIL"] += 1
            verdict = "accepted" if answer.output else answer
            print(f"FAIL {question.subject}: {verdict}\n  in {question.target.attribute()}")
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"TOSA {specification.version}, {kind}: {count} {outcome}")
    has_failed = any(outcome == "FAIL" for _, outcome in outcomes)
    return 1 if has_failed or not questions else 0


if __name__ == "__main__":
    sys.exit(main())

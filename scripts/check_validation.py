#!/usr/bin/env python3
"""Compare PROGRAM's verifier, printer and strict validation with Arm's tosa-opt, on random ops.

The two must accept the same modules and print them alike, but for the differences listed here.
"""

import argparse
import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

from differential.batch import Answer, ask_in_batches
from differential.reference import TOOLS
from specification import sample
from specification.instance import SCALED, Instance, Tensor
from specification.question import VALIDATE
from specification.templates import TEMPLATES

# The least share of the modules that both accept, and the most on which they may differ.
LEAST_ACCEPTED = {"verifier": 0.45, "validation": 0.15}
MOST_DIFFERENT = 0.02


@dataclass(frozen=True)
class Difference:
    """Only one of the two refuses these ops, with such a message. docs/validation.md has more."""

    refuser: str
    ops: str
    message: str


CONVOLUTIONS = "conv2d|conv3d|transpose_conv2d"
DIFFERENCES = {
    "Arm's tools follow a later draft": [
        Difference(
            "we", f"{CONVOLUTIONS}|gather|scatter", "no profile .* has it .*(block|f8|bf16)"
        ),
        Difference("we", "concat|dim|pad|reshape|reverse|slice|tile|transpose", "the profile pro_"),
        Difference("we", "argm..|gather|scatter|row_gather_block_scaled", "pro_fp for .*i64"),
        Difference("we", ".*_block_scaled|const|dim", "the extension mx_"),
        Difference("Arm", CONVOLUTIONS, "did not align .*bf16"),
        Difference("Arm", "concat", r"1\.1\.draft \(got 1\.0\)|any of \[pro_fp\]"),
        Difference("Arm", "dim|const", "mxfp|mx_common.*shape"),
    ],
    "Arm's tools miss a rule of the specification": [
        Difference("we", "reshape_block_scaled", "no profile or extension|the target lacks"),
        Difference("we", "identity|.*pool2d.*|pad|resize|tile|.*conv.d", "the result must"),
        Difference("we", ".*conv.d", "channels.* must agree"),
        Difference("we", "concat|.*pool2d.*|pad|select|slice|tile", "no profile .* has it for .*,"),
        Difference("we", "tile", "`multiples` must have no number below 1"),
        Difference("we", "reshape.*", "no multiple of .* elements fills"),
        Difference("we", "slice", "must start at a block"),
        Difference("we", ".*", "level none limits"),
    ],
    "Arm's tools hold a function's arguments to the level": [
        Difference("Arm", ".*", "'func.func' op failed level check"),
    ],
    "Arm's tools take an unknown size for a number": [
        Difference("Arm", "table|transpose_conv2d|rescale", "-92233720368547"),
        Difference("Arm", "reshape_block_scaled", r"inconsistent with new shape|new shape \(-1\)"),
        Difference("Arm", "variable_.*", "does not equal variable type"),
    ],
    "Arm's verifier compares types that it leaves to validation elsewhere": [
        Difference("Arm", "reshape_block_scaled", "inferred type.*(mxint8|block_scaled)"),
    ],
}


def reason_for(op: str, ours: Answer, theirs: Answer) -> str | None:
    refuser, refusal = ("we", ours) if theirs.output else ("Arm", theirs)
    for reason, differences in DIFFERENCES.items():
        for it in differences:
            if (
                it.refuser == refuser
                and re.fullmatch(it.ops, op)
                and re.search(it.message, str(refusal))
            ):
                return reason
    return None


def outcome(op: str, ours: Answer, theirs: Answer) -> str:
    if not ours.output and not ours.errors:
        return "FAIL"
    if not theirs.output and not theirs.errors:
        return "skipped, as Arm's tool crashes"
    if not ours.output and not theirs.output:
        return "refused"
    if ours.output and theirs.output:
        # A loop whose arguments differ from its operands has no custom form that reads back.
        return (
            "accepted"
            if ours.output == theirs.output or b'"tosa.while_loop"' in ours.output
            else "FAIL"
        )
    reason = reason_for(op, ours, theirs)
    return f"differ: {reason}" if reason else "FAIL"


def crashes_arms_tool(made: Instance) -> bool:
    """Each crash would cost a dozen more runs to find."""
    elements = [it.element for it in (*made.operands, *made.results) if isinstance(it, Tensor)]
    return made.op == "clamp" and any(it.startswith((SCALED, "mxint8")) for it in elements)


def compare(program: Path, check: str, ops: list[str], texts: list[bytes]) -> bool:
    flags = [VALIDATE] if check == "validation" else []
    ours = ask_in_batches([program, "--input-version=24", *flags], texts)
    theirs = ask_in_batches([TOOLS / "tosa-opt", *flags], texts)
    counts: Counter[str] = Counter()
    never_accepted = set(ops)
    for op, text, our, their in zip(ops, texts, ours, theirs, strict=True):
        result = outcome(op, our, their)
        counts[result] += 1
        if result == "accepted":
            never_accepted.discard(op)
        elif result == "FAIL":
            said = ["accepted" if it.output else str(it) for it in (our, their)]
            print(f"FAIL {op}: we: {said[0]}; Arm: {said[1]}\n{text.decode()}")
    for result, count in counts.most_common():
        print(f"{check}: {count:6} {result}")

    unequal = len(texts) - counts["accepted"] - counts["refused"]
    shortfalls = [f"no {op} was accepted" for op in sorted(never_accepted)]
    if counts["accepted"] < LEAST_ACCEPTED[check] * len(texts):
        shortfalls.append(f"fewer than {LEAST_ACCEPTED[check]:.0%} were accepted")
    if unequal > MOST_DIFFERENT * len(texts):
        shortfalls.append(f"more than {MOST_DIFFERENT:.0%} were skipped or differ")
    for shortfall in shortfalls:
        print(f"FAIL: {shortfall}")
    return not shortfalls and not counts["FAIL"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--seed", metavar="N", type=int, default=0)
    parser.add_argument("--each", metavar="N", type=int, default=400, help="modules for each op")
    args = parser.parse_args()

    random = Random(args.seed)
    drawn = [sample.draw(op, random) for op in TEMPLATES for _ in range(args.each)]
    drawn = [(made, target) for made, target in drawn if not crashes_arms_tool(made)]
    ops = [made.op for made, _ in drawn]
    texts = [made.text(target) for made, target in drawn]
    passed = [compare(args.program.resolve(), check, ops, texts) for check in LEAST_ACCEPTED]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())

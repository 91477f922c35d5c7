#!/usr/bin/env python3
"""Hand the lit tests that have a line `// TARGET: NAME VERDICT FLAG...` to the real consumers.

With the verdict `mend`, the consumer must take what PROGRAM writes, and give the values that
`--run` gives for the test. With `mend-or-name`, a located error will do as well. The arguments are
random, unless a line `// ARGUMENTS: JSON` lists them.
"""

import argparse
import json
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from differential import signature
from differential.builder import Instance
from differential.elements import NATIVE, Array
from differential.process import CommandError, run
from promise import ROUNDING, Case, Verdict

ALLOWED = {"mend": [Verdict.RIGHT], "mend-or-name": [Verdict.RIGHT, Verdict.NAMED]}
LEAST_LINES = 40
# For a dynamic size that the target leaves open.
ANY_SIZE = 2


def signature_after(program: Path, test: Path, flags: list[str], work: Path) -> signature.Signature:
    text = work / "signature.mlir"
    run(program, test, *flags, "--emit-text", "-o", text)
    # A quantized type counts as the integers that store it.
    plain = re.sub(rb"!quant\.uniform<([ui])(\d+)[^>]*>", rb"\1i\2", text.read_bytes())
    return signature.of_main(plain.replace(b"xii", b"xi"))


def draw(sizes: list[int | None], element: str, rng: np.random.Generator) -> Array:
    shape = [size or ANY_SIZE for size in sizes]
    if element == "i1":
        return np.ones(shape, np.bool_)
    low, high = (0, 255) if element.startswith("u") else (-100, 100)
    return np.asarray(rng.uniform(low, high, shape)).astype(NATIVE[element])


def instance_of(program: Path, test: Path, flags: list[str], work: Path) -> Instance:
    text = test.read_text()
    before = after = signature_after(program, test, [], work)
    with suppress(CommandError):
        after = signature_after(program, test, flags, work)
    rng = np.random.default_rng(0)
    pairs = zip(before.parameters, after.parameters, strict=True)
    arguments = [draw(new.sizes, old.element, rng) for old, new in pairs]
    if given := re.search(r"(?m)^// ARGUMENTS: (.*)", text):
        listed = zip(json.loads(given[1]), arguments, strict=True)
        arguments = [np.array(numbers, like.dtype) for numbers, like in listed]
    return Instance(
        text, 22, arguments, len(before.results), before.results[0].element, None, {}, {}
    )


def fault(program: Path, test: Path, line: str) -> str | None:
    target, promised, *flags = line.split()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        instance = instance_of(program, test, [*flags, f"--target={target}"], work)
        verdict, said = Case(program, target, instance, ROUNDING, work, tuple(flags)).judge()
    return None if verdict in ALLOWED[promised] else f"{verdict.value}. {said}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("tests", metavar="TEST", type=Path, nargs="*", help="by default, all")
    args = parser.parse_args()

    every_test = sorted((Path(__file__).resolve().parents[1] / "lit").rglob("*.mlir"))
    passed = failed = 0
    for test in args.tests or every_test:
        for line in re.findall(r"(?m)^// TARGET: (.*)", test.read_text(errors="replace")):
            why = fault(args.program.resolve(), test, line)
            if why:
                print(f"FAIL {test.name}, {line}: {why}", flush=True)
                failed += 1
            else:
                passed += 1
    print(f"target lines: {passed} passed, {failed} failed")
    least = 1 if args.tests else LEAST_LINES
    if passed < least:
        print(f"FAIL: fewer than {least} passed")
    return 1 if failed or passed < least else 0


if __name__ == "__main__":
    sys.exit(main())

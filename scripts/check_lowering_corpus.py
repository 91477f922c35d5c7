"""Checks that tosa-opt lowers whatever upstream lowers among LLVM 21's conversion tests.

Each function in `llvm21/Conversion__tosa-to-*.mlir` under the corpus folder goes through the pass
that its file is named after. If mlir-opt-21 lowers it, then tosa-opt must read it and lower it too,
leave no TOSA op that upstream removes, use the named linalg ops that upstream uses, and print text
that mlir-opt-22 accepts and that tosa-opt reads back.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

PASSES = {
    "arith": [
        "tosa-to-arith",
        "tosa-to-arith{include-apply-rescale}",
        "tosa-to-arith{include-apply-rescale use-32-bit}",
    ],
    "linalg": ["tosa-to-linalg"],
    "linalg-named": [
        "tosa-to-linalg-named",
        "tosa-to-linalg-named{prefer-conv2d-kernel-layout-hwcf}",
    ],
    "linalg-pipeline": ["tosa-to-linalg-pipeline"],
    "linalg-resize": ["tosa-to-linalg"],
    "scf": ["tosa-to-scf"],
    "tensor": ["tosa-to-tensor"],
}

TOSA_OP = re.compile(r"(?<![!#])\btosa\.(\w+)")
NAMED_OP = re.compile(r"\blinalg\.(\w*(?:conv|matmul|pooling|transpose|reduce)\w*)")

# Upstream drops or folds some of these on the way, where tosa-opt leaves them to another pass.
LEFT_TO_OTHERS = {"const", "const_shape", "apply_scale"}

# What the corpus gives. With fewer, files are missing or mlir-opt-21 is not doing its part.
FLOORS = {"lowered": 155, "lowered to named ops": 105}


def functions(path: Path) -> Iterator[tuple[str, str]]:
    """The name and the text of each function, after the aliases of its chunk."""
    for chunk in path.read_text().split("// -----"):
        aliases, *bodies = re.split(r"(?m)^(?=func\.func)", re.sub(r"//.*", "", chunk))
        for body in bodies:
            yield body.partition("@")[2].partition("(")[0], aliases + body


def run(text: str, *command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def verdict(program: Path, text: str, name: str) -> tuple[str, str]:
    """What became of one function under one pass, and the reason if that is a failure."""
    nested = name if name.endswith("pipeline") else f"func.func({name})"
    pipeline = f"--pass-pipeline=builtin.module({nested})"
    theirs = run(text, "mlir-opt-21", pipeline)
    if theirs.returncode != 0:
        return "not lowered by upstream", ""
    read = run(text, program, "--input-version=21")
    if read.returncode != 0:
        return "not read", read.stderr
    ours = run(text, program, "--input-version=21", pipeline)
    if ours.returncode != 0:
        return "failed", ours.stderr
    left = set(TOSA_OP.findall(ours.stdout)) - set(TOSA_OP.findall(theirs.stdout)) - LEFT_TO_OTHERS
    named = set(NAMED_OP.findall(theirs.stdout))
    missing = named - set(NAMED_OP.findall(ours.stdout))
    if left or missing:
        return "failed", f"TOSA ops left: {sorted(left)}; named ops missing: {sorted(missing)}"
    for reader in ("mlir-opt-22", str(program)):
        reread = run(ours.stdout, reader)
        if reread.returncode != 0 or reread.stdout != ours.stdout:
            return "failed", reread.stderr or f"{reader} prints the result differently"
    return "lowered to named ops" if named else "lowered", ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--corpus", metavar="DIR", type=Path, required=True)
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    for path in sorted(arguments.corpus.glob("llvm21/Conversion__tosa-to-*.mlir")):
        subject = path.stem.removeprefix("Conversion__tosa-to-").removesuffix("-invalid")
        for function, text in functions(path):
            for name in PASSES.get(subject, []):
                outcome, reason = verdict(arguments.program.resolve(), text, name)
                counts[outcome] += 1
                if outcome in ("failed", "not read"):
                    print(f"{path.name} @{function} {name}: {outcome}\n{reason}".rstrip())
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())))
    too_few = [outcome for outcome, floor in FLOORS.items() if counts[outcome] < floor]
    for outcome in too_few:
        print(f"FAIL: fewer than {FLOORS[outcome]} {outcome}")
    return 1 if counts["failed"] or counts["not read"] or too_few else 0


if __name__ == "__main__":
    sys.exit(main())

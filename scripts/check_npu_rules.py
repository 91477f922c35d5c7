#!/usr/bin/env python3
"""Prove each rule that makes a model faster on an Ethos-U, on seeded random graphs.

The graphs are those of tests/random_graphs. Each goes through PROGRAM for both NPUs. Arm's
reference model must give the same bytes as before, and Vela must take the result. Hardly any graph
may get slower, and each rule must have been applied to several graphs.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

import consumers
from differential import reference
from differential.compare import MismatchError, require_agreement
from differential.elements import Array
from differential.process import CommandError, run

ROOT = Path(__file__).resolve().parents[1]
TACTICS = ROOT / "src/passes/targets/npu/tactics.rs"
LEAST_GRAPHS_PER_RULE = 2
# Noise of full strength, and noise that is this many bits weaker.
WEAKENINGS = (0, 3)
# The cost model is a model, so a few small graphs lose by a little.
MOST_SLOWER = 0.03


@dataclass
class Outcome:
    rules: set[str] = field(default_factory=set)
    is_refused: bool = False
    # Before and after, if Vela takes the graph as it is.
    cycles: tuple[int, int] | None = None
    fault: str | None = None


def saved_graphs(seeds: str) -> list[Path]:
    command = ["cargo", "test", "--test", "random_graphs", "--", "--ignored", "--nocapture"]
    environment = {**os.environ, "GRAPH_SEEDS": seeds}
    said = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
    return [Path(path) for path in re.findall(r"(?m)^saved (.*)", said)]


def tuning_rules() -> list[str]:
    """The names of the rules, from those of their constants."""
    tactics = TACTICS.read_text().partition("const PLAN:")[2].partition("CLEAN_UPS")[0]
    constants = re.findall(r"::([A-Z_]+)\b|\b([A-Z]+_LAYOUT_OP)\b", tactics)
    return sorted({"plan-moves", *("".join(it).lower().replace("_", "-") for it in constants)})


def noise_for(graph: Path, weakening: int) -> list[Array]:
    """Of the types and shapes of the arguments that are saved beside the graph."""
    rng = np.random.default_rng(weakening)
    arguments = []
    for saved in map(np.load, sorted(graph.parent.glob("0-*.npy"))):
        limits = np.iinfo(saved.dtype)
        noise = rng.integers(limits.min, limits.max, saved.shape, saved.dtype, endpoint=True)
        arguments.append(noise >> weakening)
    return arguments


def require_same_bytes(graph: Path, before: Path, after: Path) -> None:
    [returned] = re.findall(r"return (.*) :", graph.read_text())
    for weakening in WEAKENINGS:
        arguments = noise_for(graph, weakening)
        count = returned.count("%")
        found, expected = (reference.evaluate_graph(it, arguments, count) for it in (after, before))
        require_agreement(found, expected)


def judge(program: Path, case: tuple[Path, str]) -> Outcome:
    graph, target = case
    accelerator = consumers.ACCELERATORS[target]
    outcome = Outcome()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        before, after = work / "before.tosa", work / "after.tosa"
        old = None
        try:
            run(program, graph, "-o", before)
            with suppress(CommandError, MismatchError):
                old = consumers.compile_with_vela(before, accelerator, work)
            said = run(program, graph, f"--target={target}", "--print-rewrites", "-o", after)
            outcome.rules = set(re.findall(r": applied (\S+)", said))
            require_same_bytes(graph, before, after)
            new = consumers.compile_with_vela(after, accelerator, work)
        except (CommandError, MismatchError) as error:
            is_ours = isinstance(error, CommandError) and error.program == program
            outcome.is_refused = is_ours and old is None and "exit status 1\n" in str(error)
            outcome.fault = None if outcome.is_refused else str(error)
            return outcome
    if old is not None:
        outcome.cycles = (old.cycles, new.cycles)
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--seeds", metavar="FIRST..END", default="0..48")
    args = parser.parse_args()

    cases = list(product(saved_graphs(args.seeds), consumers.ACCELERATORS))
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(partial(judge, args.program.resolve()), cases))

    faults = []
    slower = 0
    proofs: Counter[str] = Counter()
    for (graph, target), outcome in zip(cases, outcomes, strict=True):
        if outcome.fault:
            faults.append(f"{graph} for {target}: {outcome.fault}")
        else:
            proofs.update(outcome.rules)
        if outcome.cycles and outcome.cycles[1] > outcome.cycles[0]:
            slower += 1
            print(f"slower: {graph} for {target}: {outcome.cycles} after {sorted(outcome.rules)}")
    for rule in tuning_rules():
        print(f"{proofs[rule]:5} {rule}")
        if proofs[rule] < LEAST_GRAPHS_PER_RULE:
            faults.append(f"too few graphs prove {rule}")
    compared = sum(outcome.cycles is not None for outcome in outcomes)
    if slower > MOST_SLOWER * compared:
        faults.append("too many graphs are slower")
    for fault in faults:
        print(f"FAIL {fault}")
    refused = sum(outcome.is_refused for outcome in outcomes)
    print(f"{len(cases)} cases, {refused} refused as Vela does, {len(faults)} faults")
    print(f"Vela takes {compared} as they are, of which {slower} become slower")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

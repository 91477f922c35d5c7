#!/usr/bin/env python3
"""Fit the cycles of each unit of an NPU's work to Vela's estimates, and write them to rates.rs.

Vela compiles small random models, and a test of the crate lists the work that it sees in each. The
fit starts from the present rates. Its error is given on as many models that it has not seen.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import consumers
from differential.elements import Array
from differential.process import CommandError, run
from npu_probes import KINDS, probe

ROOT = Path(__file__).resolve().parents[1]
RATES = ROOT / "src/passes/targets/npu/rates.rs"
NPUS = {"U55": "ethos-u55-128", "U85": "ethos-u85-256"}
HEADER = """\
//! Cycles for each unit of work. `scripts/fit_npu_costs.py` writes this file.

use super::work::Rates;
"""
# By which one rate at a time is changed, for as long as that helps.
STEPS = (1.5, 1.2, 1.05, 1.02)
# These are read off Vela's estimates for single ops, and stay. They decide between forms, but few
# probes are bound by them, so a fit would bend them to make up for other errors.
MEASURED = ("MatrixProduct", "RereadByte", "ReadByte", "KernelResult", "StreamedByte")


@dataclass(frozen=True)
class Sample:
    """Some models. Each row of `work` is one step of the model that `owners` names."""

    work: Array
    owners: Array
    cycles: Array
    # The first unit of each part of the NPU.
    parts: list[int]

    def errors(self, rates: Array) -> Array:
        """The logarithm of our cycles over Vela's, for each model."""
        start, *parts = np.add.reduceat(self.work * rates, [0, *self.parts], axis=1).T
        return np.log(np.bincount(self.owners, start + np.max(parts, axis=0)) / self.cycles)

    def loss(self, rates: Array) -> float:
        """Nearly the sum of the errors' sizes, which a few outliers do not sway."""
        return float(np.hypot(self.errors(rates), 0.1).sum())


def write_probes(program: Path, folder: Path, rounds: int) -> None:
    for kind, (share, _) in KINDS.items():
        for seed in range(2 * rounds * share):
            text = folder / f"{kind}-{seed}.mlir"
            text.write_text(probe(kind, seed))
            run(program, text, "-o", text.with_suffix(".tosa"))


def list_work(folder: Path) -> dict[str, Any]:
    command = ["cargo", "test", "--quiet", "--lib", "--", "--ignored", "tests::list_work"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"NPU_PROBES": str(folder)}, check=True)
    listing: dict[str, Any] = json.loads((folder / "work.json").read_text())
    return listing


def cycles_by_op(model: Path, npu: str) -> Iterator[tuple[str, int]]:
    flags = [f"--accelerator-config={npu}", "--verbose-performance", f"--output-dir={model.parent}"]
    try:
        consumers.run_vela([str(model), *flags], model.with_suffix(".log"))
    except CommandError:
        return
    with model.with_name(f"{model.stem}_per-layer.csv").open() as table:
        for row in csv.DictReader(table):
            yield row["Original Operator"], int(row["Op Cycles"])


def measure(folder: Path, listing: dict[str, Any], npu: str, names: list[str]) -> Sample:
    """The pools that only fence a probe in are left out. So is a probe that fuses into one."""
    pooled = listing["units"].index("PooledElement")
    work, owners, cycles = [], [], list[int]()
    for name in names:
        is_pool = name.startswith("pool")
        steps = [step for step in listing["models"][name][npu] if is_pool or not step[pooled]]
        rows = cycles_by_op(folder / f"{name}.tosa", npu)
        total = sum(count for op, count in rows if is_pool or op != "MaxPool")
        if steps and total:
            work += steps
            owners += [len(cycles)] * len(steps)
            cycles.append(total)
    return Sample(np.array(work), np.array(owners), np.array(cycles), listing["parts"])


def fit(sample: Sample, rates: Array, units: list[str]) -> Array:
    free = np.eye(len(rates))[~np.isin(units, MEASURED)]
    for step in STEPS:
        changes = [np.where(row, it, 1) for row in free for it in (step, 1 / step)]
        while True:
            best = min((rates * change for change in changes), key=sample.loss)
            if sample.loss(best) > sample.loss(rates) - 0.05:
                break
            rates = best
    return np.array([float(f"{rate:.3g}") for rate in rates])


def present_rates(model: str, units: list[str]) -> Array:
    table = RATES.read_text().partition(f"OF_{model}")[2].partition("];")[0]
    rates = {unit: float(rate) for rate, unit in re.findall(r"(\S+), // (\w+)", table)}
    return np.array([rates.get(unit, 1.0) for unit in units])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    parser.add_argument("--rounds", metavar="N", type=int, default=30, help="of 24 models each")
    args = parser.parse_args()

    text = HEADER
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_probes(args.program, folder, args.rounds)
        listing = list_work(folder)
        names = sorted(listing["models"])
        for model, npu in NPUS.items():
            seen, unseen = (measure(folder, listing, npu, names[half::2]) for half in (0, 1))
            rates = fit(seen, present_rates(model, listing["units"]), listing["units"])
            median, most = np.exp(np.percentile(np.abs(unseen.errors(rates)), [50, 90]))
            print(f"{npu}: fitted to {len(seen.cycles)} models. On {len(unseen.cycles)} others,")
            print(f"  half are within a factor of {median:.2f}, and 90% within {most:.2f}")
            rows = zip(rates.tolist(), listing["units"], strict=True)
            text += f"\n#[rustfmt::skip]\npub static OF_{model}: Rates = [\n"
            text += "".join(f"    {rate!r}, // {unit}\n" for rate, unit in rows) + "];\n"
    RATES.write_text(text)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Have Arm's tools, each mlir-opt and NumPy write the files in tests/peer_files/data.

PROGRAM only converts the text of the models to each release. No expected value comes from it.
"""

import argparse
from pathlib import Path

from peer_files import arrays, bytecode, ops

DATA = Path(__file__).parents[1] / "tests/peer_files/data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", type=Path)
    program = parser.parse_args().program.resolve()

    ops.write_all(DATA / "ops", DATA / "inputs/ops")
    bytecode.write_all(DATA / "bytecode", DATA / "ops", DATA / "inputs", program)
    arrays.write_all(DATA / "arrays", DATA / "inputs")


if __name__ == "__main__":
    main()

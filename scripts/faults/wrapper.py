"""Stands in for tosa-opt, and hands it a module that a fault has changed.

usage: python -m faults.wrapper CHECK FAULT PROGRAM MODEL [FLAG...]
"""

import os
import sys
from pathlib import Path

from .table import FAULTS, NO_FAULT


def main() -> None:
    check, fault, program, model, *flags = sys.argv[1:]
    text = Path(model).read_text()
    # The `lowering` check takes `--run` as its judge, so there only the lowering may be at fault.
    is_under_test = ("--run" in flags) == (check == "kernels")
    if is_under_test and fault != NO_FAULT:
        text = FAULTS[fault].edit(text)
    changed = Path(model).with_name("faulty.mlir")
    changed.write_text(text)
    os.execv(program, [program, str(changed), *flags])


if __name__ == "__main__":
    main()

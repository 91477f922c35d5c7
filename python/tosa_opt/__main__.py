"""The command line, as `tosaopt` and `python -m tosa_opt`."""

import sys

from . import _native

# What a shell reports for a program that Ctrl-C has ended.
INTERRUPTED = 130


def main() -> int:
    """Runs the program on `sys.argv`, and returns its exit status."""
    try:
        return 0 if _native.command_line(["tosaopt", *sys.argv[1:]]) else 1
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())

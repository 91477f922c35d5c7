#!/usr/bin/env python3
"""Read, verify and print standard input with LLVM 18, as its `mlir-opt` would.

No package has that program, but the module of iree-compiler 20231218.742 is built on LLVM 18.
"""

import argparse
import io
import sys

from iree.compiler import ir

SPLIT = b"// -----\n"


def written(module: ir.Operation, args: argparse.Namespace) -> bytes:
    out = io.BytesIO()
    if args.emit_bytecode:
        module.write_bytecode(out, desired_version=args.emit_bytecode_version)
    else:
        module.print(file=out, binary=True, print_generic_op_form=args.mlir_print_op_generic)
    return out.getvalue()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--allow-unregistered-dialect", action="store_true")
    parser.add_argument("--mlir-print-op-generic", action="store_true")
    parser.add_argument("--split-input-file", action="store_true")
    parser.add_argument("--emit-bytecode", action="store_true")
    parser.add_argument("--emit-bytecode-version", type=int)
    args = parser.parse_args()

    text = sys.stdin.buffer.read()
    printed = []
    first_line = 1
    for chunk in text.split(SPLIT) if args.split_input_file else [text]:
        with ir.Context() as context:
            context.allow_unregistered_dialects = args.allow_unregistered_dialect
            try:
                printed.append(written(ir.Module.parse(chunk).operation, args))
            except ir.MLIRError as error:
                printed.append(b"")
                [first, *_] = [it.message for it in error.error_diagnostics] or [error.message]
                message = first.partition("\n")[0]
                print(f"<stdin>:{first_line}:1: error: {message}\n\n", file=sys.stderr)
        first_line += chunk.count(b"\n") + 1
    sys.stdout.buffer.write(SPLIT.join(printed))
    return 0 if all(printed) else 1


if __name__ == "__main__":
    sys.exit(main())

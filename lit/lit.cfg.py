"""Runs this suite under LLVM's lit and FileCheck. `cargo test --test lit` needs neither.

lit lit/ [-Dprogram=target/release/tosa-opt] [-Dllvm_bin=/usr/lib/llvm-22/bin]
"""

import os
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parents[1]
program = Path(lit_config.params.get("program", root / "target/release/tosa-opt")).resolve()
llvm_bin = Path(lit_config.params.get("llvm_bin", "/usr/lib/llvm-22/bin"))
for tool in (program.with_name("tosa-opt"), llvm_bin / "FileCheck", llvm_bin / "not"):
    if not tool.is_file():
        lit_config.fatal(f"{tool} does not exist")

config.name = "tosa-opt"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_source_root = str(root / "lit")
config.test_exec_root = str(root / "target/lit")
config.environment["PATH"] = os.pathsep.join(map(str, [program.parent, llvm_bin, os.defpath]))

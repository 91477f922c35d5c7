"""A suite that was written for mlir-opt and other tools, with the README's lines at its end.

lit tests/mixed_suite -Dprogram=target/release/tosa-opt -Diree_opt=PATH
"""

import os
import re
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parents[2]
llvm_bin = Path(lit_config.params.get("llvm_bin", "/usr/lib/llvm-22/bin"))
program = Path(lit_config.params["program"]).resolve()
scratch = root / "target/mixed_suite"

# Any other build of mlir-opt serves as a tool whose name only ends or starts like ours.
other_tools = scratch / "bin"
other_tools.mkdir(parents=True, exist_ok=True)
for name in ("torch-mlir-opt", "mlir-opt-custom"):
    (other_tools / name).unlink(missing_ok=True)
    (other_tools / name).symlink_to(llvm_bin / "mlir-opt")

config.name = "mixed"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_source_root = str(Path(__file__).parent)
config.test_exec_root = str(scratch)
config.environment["PATH"] = os.pathsep.join(map(str, [other_tools, llvm_bin, os.defpath]))
config.substitutions.append((r"\biree-opt\b", lit_config.params["iree_opt"]))

readme = (root / "README.md").read_text()
(lines,) = re.findall(r"```python\n(config\..*?)```", readme, re.DOTALL)
lines = lines.replace("/path/to/tosa-opt", str(program))
exec(lines.replace("/path/to/mlir-opt", str(llvm_bin / "mlir-opt")))

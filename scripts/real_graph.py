"""A graph of many ops with a real model's mix of kinds and types, in each form that jobs read."""

import re
from pathlib import Path

from differential import process

OPS = 100_000
LOWERINGS = "tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith"
# The flag that turns the text into each other form.
FORMS = {
    "generic": "--mlir-print-op-generic",
    "located": "--mlir-print-debuginfo",
    "bytecode": "--emit-bytecode",
}
# The form that each reads, and its flags.
JOBS = {
    "print": ("text", ""),
    "generic": ("generic", FORMS["generic"]),
    "locations": ("located", FORMS["located"]),
    "to bytecode": ("text", FORMS["bytecode"]),
    "from bytecode": ("bytecode", ""),
    "split": ("split", "--split-input-file --canonicalize"),
    "fold": ("text", "--tosa-layerwise-constant-fold"),
    "canonicalize": ("text", "--canonicalize"),
    "cse": ("text", "--cse"),
    "infer shapes": ("text", "--tosa-infer-shapes"),
    "transposes": ("text", "--tosa-reduce-transposes"),
    "lower": ("text", f"--pass-pipeline=builtin.module(func.func({LOWERINGS}))"),
}
FUNCTION = re.compile(
    r"func\.func @\w+\((?P<arguments>[^\n]*?)\) -> [^\n]*\n(?P<body>.*?)"
    r" *return (?P<results>[^:]*) : (?P<types>[^\n]*)\n *}",
    re.DOTALL,
)


def without_weights(peer: str, model: Path, work: Path) -> str:
    text = work / "elided.mlir"
    process.run(peer, model, "--mlir-elide-elementsattrs-if-larger=8", "-o", text)
    ops = text.read_text().partition("{-#")[0]
    return re.sub(r"dense_resource<\w+>", "dense_resource<__elided__>", ops)


def side_by_side(function: re.Match[str], copies: int) -> str:
    """One function, in which each copy has arguments and results of its own."""

    def joined(part: str, separator: str) -> str:
        return separator.join(function[part].replace("%", f"%c{i}_") for i in range(copies))

    types = joined("types", ", ")
    return (
        f"func.func @main({joined('arguments', ', ')}) -> ({types}) {{\n"
        f"{joined('body', '')}return {joined('results', ', ')} : {types}\n}}\n"
    )


def write_forms(peer: str, model: Path, work: Path) -> None:
    """Each is a file of its name in `work`. The peer writes them, so that none suits us better."""
    function = FUNCTION.search(without_weights(peer, model, work))
    if function is None:
        raise ValueError(f"{model} has no function with results")
    copies = OPS // function["body"].count("\n")
    (work / "split").write_text("\n// -----\n".join([function[0]] * copies))
    (work / "copies").write_text(side_by_side(function, copies))
    process.run(peer, work / "copies", "-o", work / "text")
    for form, flag in FORMS.items():
        process.run(peer, work / "text", flag, "-o", work / form)

"""Changes to the text that differential/builder.py writes, which has one op on each line.

Each leaves a valid module, on which a correct program computes what a faulty one would have
computed on the original.
"""

import re
from collections.abc import Callable, Iterator

Edit = Callable[[str], str]

RETURN = re.compile(r"^  return (.*) : (.*)\n}\n\Z", re.MULTILINE)
NUMBER = re.compile(r"0x[0-9A-F]+|-?\d+")
# The gap between 1.0 and the next float.
EPSILONS = {"f16": 2**-10, "bf16": 2**-7, "f32": 2**-23, "f64": 2**-52}
EPSILONS |= {"f8E4M3FN": 2**-3, "f8E5M2": 2**-2}


def replace(pattern: str, replacement: str) -> Edit:
    return lambda text: re.sub(pattern, replacement, text)


def set_attribute(name: str, value: str) -> Edit:
    return replace(rf"\b{name} = \w+", f"{name} = {value}")


def operand_names(text: str, op: str, position: int) -> Iterator[str]:
    for operands in re.findall(rf"= tosa\.{op} ([^:{{]*)", text):
        yield operands.split(",")[position].strip()


def change_constant(op: str, position: int, change: Callable[[list[str]], list[str]]) -> Edit:
    """Changes the numbers of the constant that is operand `position` of each `op`."""

    def changed(found: re.Match[str]) -> str:
        numbers = change(NUMBER.findall(found["numbers"]))
        return f"{found['head']}[{', '.join(numbers)}]"

    def edit(text: str) -> str:
        for name in operand_names(text, op, position):
            constant = rf"(?P<head>{name} = \S*tosa\.const.*?dense<)(?P<numbers>[^>]*)"
            text = re.sub(constant, changed, text)
        return text

    return edit


def zero_constant(op: str, position: int) -> Edit:
    def zeros(numbers: list[str]) -> list[str]:
        return ["0x0" if number.startswith("0x") else "0" for number in numbers]

    return change_constant(op, position, zeros)


def repeat_first(op: str, position: int) -> Edit:
    return change_constant(op, position, lambda numbers: numbers[:1] * len(numbers))


def change_results(change: Callable[[str, str], list[str]]) -> Edit:
    """Passes each result of `@main` through more ops.

    `change` takes a value's name and type. It gives lines that define `NAME_faulty`, or none.
    """

    def changed(found: re.Match[str]) -> str:
        lines = []
        returned = []
        for name, tensor in zip(found[1].split(", "), found[2].split(", "), strict=True):
            added = change(name, tensor)
            lines += added
            returned.append(f"{name}_faulty" if added else name)
        lines.append(f"return {', '.join(returned)} : {found[2]}")
        return "\n".join([*lines, "}\n"])

    return lambda text: RETURN.sub(changed, text)


def element_of(tensor: str) -> str:
    return re.split("[<x]", tensor)[-1].removesuffix(">")


def with_constant(op: str, name: str, tensor: str, number: str) -> list[str]:
    """Lines that define `NAME_faulty` as `op(name, number)`."""
    splat = f"tensor<{'1x' * tensor.count('x')}{element_of(tensor)}>"
    constants = {f"{name}_number": (number, splat)}
    if op == "mul":
        constants[f"{name}_shift"] = ("0", "tensor<1xi8>")
    lines = [
        f'{constant} = "tosa.const"() <{{values = dense<{value}> : {ty}}}> : () -> {ty}'
        for constant, (value, ty) in constants.items()
    ]
    operands = ", ".join([name, *constants])
    types = ", ".join([tensor, *(ty for _, ty in constants.values())])
    return [*lines, f"{name}_faulty = tosa.{op} {operands} : ({types}) -> {tensor}"]


def lose_negative_zeros() -> Edit:
    """Adding 0.0 turns -0.0 into 0.0, and changes nothing else."""

    def change(name: str, tensor: str) -> list[str]:
        is_float = element_of(tensor) in EPSILONS
        return with_constant("add", name, tensor, "0.0") if is_float else []

    return change_results(change)


def miss_last_bit(element: str) -> Edit:
    """Makes each result wrong by about its last bit, in a module that has tensors of `element`."""

    def change(name: str, tensor: str) -> list[str]:
        if element in EPSILONS:
            return with_constant("mul", name, tensor, repr(1 + EPSILONS[element]))
        if element == "i1":
            return with_constant("logical_xor", name, tensor, "true")
        return with_constant("bitwise_xor", name, tensor, "1")

    def edit(text: str) -> str:
        has_element = re.search(rf"[<x]{element}>", text)
        return change_results(change)(text) if has_element else text

    return edit

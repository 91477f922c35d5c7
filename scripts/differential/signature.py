"""Reads the signature of `@main` from MLIR text in custom form."""

import re
from dataclasses import dataclass

MAIN = re.compile(rb"func\.func @main\((.*?)\) -> (.*)")
TENSOR = re.compile(r"tensor<((?:(?:\d+|\?)x)*)(\w+)>")


@dataclass(frozen=True)
class TensorType:
    sizes: list[int | None]
    element: str

    def spell(self, container: str = "tensor") -> str:
        sizes = ["?" if n is None else str(n) for n in self.sizes]
        return f"{container}<{'x'.join([*sizes, self.element])}>"


@dataclass(frozen=True)
class Signature:
    parameters: list[TensorType]
    results: list[TensorType]
    # Where the function starts in the text.
    offset: int


def tensor_types(text: bytes) -> list[TensorType]:
    return [
        TensorType([None if n == "?" else int(n) for n in sizes.split("x")[:-1]], element)
        for sizes, element in TENSOR.findall(text.decode())
    ]


def of_main(text: bytes) -> Signature:
    found = MAIN.search(text)
    if found is None:
        raise ValueError("no `func.func @main` with results")
    return Signature(tensor_types(found[1]), tensor_types(found[2]), found.start())

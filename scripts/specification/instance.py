"""One op in a module of its own, in generic form. Types have the names that tosa.xml gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import prod

BLOCK = 32
SCALE = "fp8ue8m0"
SCALED = f"bs{BLOCK}_{SCALE}_"
MICRO = ("fp8e4m3", "fp8e5m2", "fp6e2m3", "fp6e3m2", "fp4e2m1", "mxint8")
IN_MLIR = {
    "bool": "i1",
    **{integer: integer for integer in ("i4", "i8", "i16", "i32", "i48", "i64")},
    "fp16": "f16",
    "bf16": "bf16",
    "fp32": "f32",
    "fp8e4m3": "f8E4M3FN",
    "fp8e5m2": "f8E5M2",
    "fp6e2m3": "f6E2M3FN",
    "fp6e3m2": "f6E3M2FN",
    "fp4e2m1": "f4E2M1FN",
    SCALE: "f8E8M0FNU",
    "mxint8": "!tosa.mxint8",
}
ELEMENTS = (*IN_MLIR, *(SCALED + value for value in MICRO))


def spell(element: str, scales: str = "") -> str:
    if element.startswith(SCALED):
        value = IN_MLIR[element.removeprefix(SCALED)]
        return f"!tosa.block_scaled<BLOCK_SHAPE_{BLOCK}:{IN_MLIR[SCALE]}:{value}{scales}>"
    return IN_MLIR[element]


def number(element: str, value: int) -> str:
    """With its type. The elements of a block-scaled tensor are written without their scale."""
    plain = element.removeprefix(SCALED)
    if plain.startswith(("fp", "bf")):
        return f"{value}.0 : {IN_MLIR[plain]}"
    return f"{value} : {'i8' if plain == 'mxint8' else IN_MLIR[plain]}"


@dataclass(frozen=True)
class Tensor:
    element: str
    shape: Sequence[int | None]
    # The value of every element, if it is a constant.
    splat: int | None = None

    def type(self, scales: str = "") -> str:
        sizes = ["?" if size is None else str(size) for size in self.shape]
        return f"tensor<{'x'.join([*sizes, spell(self.element, scales)])}>"

    def values(self) -> str:
        scales = ""
        if self.element.startswith(SCALED):
            blocks = max(1, prod(size or 1 for size in self.shape) // BLOCK)
            scales = f", {{{', '.join(['1.0'] * blocks)}}}"
        return f"dense<{self.type(scales)} : {number(self.element, self.splat or 0)}>"


@dataclass(frozen=True)
class Shape:
    """A `!tosa.shape`. As an operand it is a constant."""

    sizes: Sequence[int]

    def type(self) -> str:
        return f"!tosa.shape<{len(self.sizes)}>"

    def values(self) -> str:
        return f"dense<{list(self.sizes) or ''}> : tensor<{len(self.sizes)}xindex>"


@dataclass(frozen=True)
class Target:
    version: str
    # Profiles and extensions, as `--tosa-attach-target` names them.
    features: frozenset[str]
    level: str = "8k"

    def attribute(self) -> str:
        profiles = sorted(name for name in self.features if name.startswith("pro_"))
        extensions = sorted(self.features.difference(profiles))
        return (
            f'#tosa.target_env<specification_version = "{self.version}", level = "{self.level}", '
            f"profiles = [{', '.join(profiles)}], extensions = [{', '.join(extensions)}]>"
        )


Value = Tensor | Shape
Attribute = str | int | list[int]


def attribute(name: str, value: Attribute) -> str:
    if isinstance(value, list):
        width = "i32" if name == "perms" else "i64"
        items = f": {', '.join(map(str, value))}" if value else ""
        return f"{name} = array<{width}{items}>"
    return f"{name} = {value} : i32" if isinstance(value, int) else f"{name} = {value}"


def types(values: Sequence[Value]) -> str:
    return ", ".join(value.type() for value in values)


@dataclass(frozen=True)
class Instance:
    op: str
    operands: Sequence[Value]
    results: Sequence[Value]
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    regions: str = ""
    # What stands before the function.
    declarations: str = ""

    def constants(self) -> list[Tensor]:
        return [it for it in self.operands if isinstance(it, Tensor) and it.splat is not None]

    def generic_form(self, result: str = "%r", operands: Sequence[str] = ()) -> str:
        names = ", ".join(operands or [f"%v{index}" for index in range(len(self.operands))])
        entries = ", ".join(attribute(*entry) for entry in self.attributes.items())
        defined = f"{result}:{len(self.results)} = " if self.results else ""
        signature = f"({types(self.operands)}) -> ({types(self.results)})"
        properties = f"<{{{entries}}}>" if entries else ""
        return f'{defined}"tosa.{self.op}"({names}) {properties} {self.regions} : {signature}'

    def text(self, target: Target | None = None) -> bytes:
        parameters = []
        body = []
        for index, operand in enumerate(self.operands):
            if isinstance(operand, Tensor) and operand.splat is None:
                parameters.append(f"%v{index}: {operand.type()}")
            else:
                kind = "const" if isinstance(operand, Tensor) else "const_shape"
                constant = Instance(kind, [], [operand], {"values": operand.values()})
                body.append(constant.generic_form(f"%v{index}"))
        own = self.generic_form()
        is_global = self.op == "variable"
        attributes = f"attributes {{tosa.target_env = {target.attribute()}}} " if target else ""
        lines = [
            f"module {attributes}{{",
            own if is_global else self.declarations,
            f"func.func @main({', '.join(parameters)}) {{",
            *body,
            "" if is_global else own,
            "return\n}\n}\n",
        ]
        return "\n".join(lines).encode()

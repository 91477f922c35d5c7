"""Writes one test function, and keeps the arguments that it is to be called with."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from numpy.typing import ArrayLike

from .draw import Draw, Dynamic, Shape, Shapes
from .elements import CARRIER, Array, hold, is_float, limits, literal

Attribute = bool | int | str | Sequence[int]

# The enumeration of each attribute that has one, which only the generic form names.
ENUMS = {"block_size": "block_size", "mode": "resize_mode", "nan_mode": "nan_mode"}


@dataclass(frozen=True)
class Value:
    name: str
    type: str
    shape: Shape = ()
    element: str = ""


@dataclass(frozen=True)
class Instance:
    text: str
    release: int
    arguments: list[Array]
    result_count: int
    # The element type that the op gives, before any cast to its carrier.
    element: str
    # What NumPy computes, for the ops that no other judge may be able to run.
    expected: list[Array] | None
    # For a result's number, the elements in which a zero may have either sign. The specification
    # allows that to the ops that pick an extreme. It is granted only where 0.0 ties with -0.0.
    either_zero: Mapping[int, Array]
    # The same, if one side has been lowered. linalg starts a dot product from its bias, not from
    # 0.0, so a bias of -0.0 may stay negative. The specification only bounds the error there.
    either_zero_in_linalg: Mapping[int, Array]


def attribute(value: Attribute) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int():
            return f"{value} : i32"
        case str():
            return value
    return f"array<i64: {', '.join(map(str, value))}>"


def names(values: Sequence[Value]) -> str:
    return ", ".join(value.name for value in values)


def types(values: Sequence[Value]) -> str:
    return ", ".join(value.type for value in values)


def declare(values: Sequence[Value]) -> str:
    return ", ".join(f"{value.name}: {value.type}" for value in values)


class Builder(Draw):
    """One seed gives the same function whatever the options, which only suit it to a judge:
    `pinned` leaves no size or rounding open, and `strict` keeps to the types of the specification,
    which has no cast from i48 and marks unsigned data by attributes alone.
    """

    def __init__(self, seed: str, shapes: Shapes, *, pinned: bool, strict: bool) -> None:
        super().__init__(seed, shapes)
        self.pinned = pinned
        self.strict = strict
        self.release = 22
        # Whether every input but the first is a constant, as the weights of a model are.
        self.has_weights = False
        self.globals: list[str] = []
        self.lines: list[str] = []
        self._parameters: list[Value] = []
        self._arguments: list[Array] = []
        self._count = 0

    def _name(self) -> str:
        self._count += 1
        return f"%v{self._count}"

    def tensor(self, shape: Shape, element: str) -> Value:
        """A fresh value, for the caller to define."""
        sizes = ["?" if isinstance(n, Dynamic) and not self.pinned else str(n) for n in shape]
        spelled = element.removeprefix("u") if self.strict else element
        return Value(self._name(), f"tensor<{'x'.join([*sizes, spelled])}>", shape, element)

    def emit(self, line: str) -> None:
        self.lines.append(f"  {line}")

    def define(
        self, results: Sequence[Value], op: str, operands: Sequence[Value], /, **attrs: Attribute
    ) -> None:
        generic = self.release in (17, 24) or op == "const"
        if generic:
            attrs |= {key: f"#tosa.{ENUMS[key]}<{attrs[key]}>" for key in attrs.keys() & ENUMS}
        entries = ", ".join(f"{key} = {attribute(value)}" for key, value in sorted(attrs.items()))
        head = f'"tosa.{op}"({names(operands)})' if generic else f"tosa.{op} {names(operands)}"
        if entries:
            head += f" <{{{entries}}}>" if generic else f" {{{entries}}}"
        self.emit(f"{names(results)} = {head} : ({types(operands)}) -> ({types(results)})")

    def op(
        self, op: str, operands: Sequence[Value], shape: Shape, element: str, /, **attrs: Attribute
    ) -> Value:
        result = self.tensor(shape, element)
        self.define([result], op, operands, **attrs)
        return result

    def shape_op(self, op: str, operands: Sequence[Value], rank: int, **attrs: Attribute) -> Value:
        result = Value(self._name(), f"!tosa.shape<{rank}>")
        self.define([result], op, operands, **attrs)
        return result

    def const_shape(self, sizes: Shape) -> Value:
        data = str([int(n) for n in sizes]) if sizes else ""
        values = f"dense<{data}> : tensor<{len(sizes)}xindex>"
        return self.shape_op("const_shape", [], len(sizes), values=values)

    def const(self, element: str, values: ArrayLike) -> Value:
        data = hold(values, element)
        result = self.tensor(data.shape, element)
        name = "values" if self.release > 20 else "value"
        dense = f"dense<{literal(data, element)}> : {result.type}"
        self.define([result], "const", [], **{name: dense})
        return result

    def zero_point(self, element: str, wanted: bool) -> Value:
        """One that is not zero, if that is wanted. Only 8-bit integers may have such a one."""
        if not wanted or element not in ("i8", "ui8"):
            return self.const(element, [0])
        return self.const(element, [self.between(*limits(element)) or 1])

    def input(self, element: str, shape: Shape, values: Array) -> Value:
        """An argument, cast from its carrier; or a constant, where TOSA has no such cast."""
        is_weight = self.has_weights and self._parameters
        if is_weight or (element in CARRIER and not is_float(element)):
            return self.const(element, values)
        parameter = self.tensor(shape, CARRIER.get(element, element))
        self._parameters.append(parameter)
        self._arguments.append(hold(values, element))
        return self.op("cast", [parameter], shape, element) if element in CARRIER else parameter

    def any_input(self, element: str, shape: Shape) -> Value:
        return self.input(element, shape, self.anything(element, shape))

    def summable_input(self, element: str, shape: Shape, accumulator: str = "") -> Value:
        return self.input(element, shape, self.summable(element, shape, accumulator))

    @contextmanager
    def nested(self, like: Sequence[Value]) -> Iterator[tuple[list[Value], list[str]]]:
        """Gives fresh parameters typed like `like`, and collects the lines emitted meanwhile."""
        outer, self.lines = self.lines, []
        yield [self.tensor(value.shape, value.element) for value in like], self.lines
        self.lines = outer

    def _carry(self, value: Value) -> Value:
        if value.element not in CARRIER or (value.element == "i48" and self.strict):
            return value
        return self.op("cast", [value], value.shape, CARRIER[value.element])

    def finish(
        self,
        *results: Value,
        expected: list[Array] | None = None,
        either_zero: Mapping[int, Array] | None = None,
        either_zero_in_linalg: Mapping[int, Array] | None = None,
    ) -> Instance:
        returned = [self._carry(result) for result in results]
        lines = [
            *self.globals,
            f"func.func @main({declare(self._parameters)}) -> ({types(returned)}) {{",
            *self.lines,
            f"  return {names(returned)} : {types(returned)}",
            "}\n",
        ]
        return Instance(
            text="\n".join(lines),
            release=self.release,
            arguments=self._arguments,
            result_count=len(results),
            element=results[0].element,
            expected=expected,
            either_zero=either_zero or {},
            either_zero_in_linalg=either_zero_in_linalg or {},
        )

"""A model's ops and values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arrays import Array, decode
from ._errors import Place


@dataclass(frozen=True, slots=True, repr=False)
class Value:
    """A result or an argument. One that a `Builder` has made has only its type and its shape."""

    _handle: _native.Value

    @property
    def name(self) -> str | None:
        """As `str(model)` has it, such as `%12`."""
        return self._handle.name()

    @property
    def type(self) -> str:
        """As MLIR writes it, such as `tensor<1x?xf32>`."""
        return self._handle.type()

    @property
    def element_type(self) -> str:
        """As MLIR writes it, such as `f32`."""
        return self._handle.element_type()

    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """None stands for a dynamic size, or else for an unknown rank or no tensor at all."""
        shape = self._handle.shape()
        return None if shape is None else tuple(shape)

    @property
    def producer(self) -> Op | None:
        """None for an argument."""
        producer = self._handle.producer()
        return None if producer is None else Op(producer)

    @property
    def users(self) -> tuple[Op, ...]:
        """Each op that reads it, once."""
        return tuple(map(Op, self._handle.users()))

    @property
    def constant(self) -> Array | None:
        """A copy of its elements, if it is a constant whose data is at hand."""
        array = self._handle.constant()
        return None if array is None else decode(*array)

    def __repr__(self) -> str:
        return f"<tosa_opt.Value {self._handle.summary()}>"


@dataclass(frozen=True, slots=True, repr=False)
class Op:
    """An op of a model, from `Model.ops`. Like the model, it never changes."""

    _handle: _native.Op

    @property
    def name(self) -> str:
        """As its release spells it, such as `tosa.conv2d`."""
        return self._handle.name()

    @property
    def operands(self) -> tuple[Value, ...]:
        """All of them, as the text has them. Those that are `parameters` come last."""
        return tuple(map(Value, self._handle.operands()))

    @property
    def inputs(self) -> tuple[Value, ...]:
        """The operands that are data. They are the same in every release."""
        return tuple(map(Value, self._handle.inputs()))

    @property
    def results(self) -> tuple[Value, ...]:
        """The values that it defines."""
        return tuple(map(Value, self._handle.results()))

    @property
    def attributes(self) -> Mapping[str, Any]:
        """As the text has them: numbers, strings, lists, dictionaries and arrays."""
        return _Attributes(self._handle)

    @property
    def parameters(self) -> dict[str, Any]:
        """What configures a TOSA op, under the same names in every release.

        Each is a number, a list or a string, whether an attribute or an operand holds it. One that
        is no constant is a `Value`.
        """
        return {name: _decoded(value) for name, value in self._handle.parameters().items()}

    @property
    def location(self) -> str:
        """What its `loc(...)` says in brief, or else its `place`."""
        return self._handle.location() or str(self.place)

    @property
    def place(self) -> Place:
        """Where it stands in the input. A new op has the place of the one that it comes from."""
        return Place(**self._handle.place())

    @property
    def parent(self) -> Op | None:
        """The function, the branch or the loop that it is in."""
        parent = self._handle.parent()
        return None if parent is None else Op(parent)

    def __repr__(self) -> str:
        return f"<tosa_opt.Op {self._handle.summary()}>"


class _Attributes(Mapping[str, Any]):
    """Each is read when it is asked for, since it may be a weight."""

    def __init__(self, op: _native.Op) -> None:
        self._op = op

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return _decoded(self._op.attribute(name))

    def __contains__(self, name: object) -> bool:
        return name in self._op.attribute_names()

    def __iter__(self) -> Iterator[str]:
        return iter(self._op.attribute_names())

    def __len__(self) -> int:
        return len(self._op.attribute_names())

    def __repr__(self) -> str:
        return repr(dict(self))


def _decoded(attribute: Any) -> Any:
    match attribute:
        case tuple():
            return decode(*attribute)
        case list():
            return [_decoded(item) for item in attribute]
        case dict():
            return {name: _decoded(item) for name, item in attribute.items()}
        case _native.Value():
            return Value(attribute)
    return attribute

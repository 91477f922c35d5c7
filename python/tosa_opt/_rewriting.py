"""Rewrites that are written in Python."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import as_array, encode, narrow_type_of
from ._graph import Op, Value

Values = Value | Iterable[Value]


class Builder:
    """Makes the ops that replace one op, in front of it. `Model.rewrite` hands one to its rule."""

    __slots__ = ("_builder",)

    def __init__(self, builder: _native.Builder) -> None:
        self._builder = builder

    def op(
        self,
        name: str,
        operands: Values,
        /,
        *,
        result_type: str | Sequence[str] = (),
        **parameters: Any,
    ) -> Any:
        """Builds and verifies a TOSA op. Returns its `Value`, or a tuple if it has several.

        `operands` are its inputs, or all operands of a like op. Parameters go by name, whatever the
        release. The result's type is inferred. For a `cast` or a `rescale`, `result_type` gives its
        element type, such as `"f16"`. It may also be a whole type, or a list with one for each
        result.
        """
        types = [result_type] if isinstance(result_type, str) else list(result_type)
        named = [(key, _plain(value)) for key, value in parameters.items()]
        results = tuple(map(Value, self._builder.op(name, _handles(operands), named, types)))
        return results[0] if len(results) == 1 else results

    def constant(
        self, array: ArrayLike, element_type: str | None = None, *, like: Value | None = None
    ) -> Value:
        """A constant of the array's own type, or of an `element_type` such as `"bf16"`.

        With `like`, it gets the element type and the rank of that value, so that the two broadcast.
        """
        data = as_array(array)
        if like is not None:
            element_type = element_type or like.element_type
            data = data.reshape((1,) * (len(like.shape or ()) - data.ndim) + data.shape)
        return Value(self._builder.constant(encode(data), element_type or narrow_type_of(data)))


Rule = Callable[[Op, Builder], Values | None]


def rewrite(module: _native.Module, rule: Rule) -> _native.Module:
    native = module.builder()
    builder = Builder(native)
    while (op := native.next_op()) is not None:
        replacements = rule(Op(op), builder)
        if replacements is not None:
            native.replace(_handles(replacements))
    return native.finish()


def _handles(values: Values) -> list[_native.Value]:
    several = list(values) if isinstance(values, Iterable) else [values]
    for value in several:
        if not isinstance(value, Value):
            advice = "use its results" if isinstance(value, Op) else "build.constant makes one"
            raise TypeError(f"expected a tosa_opt.Value, found {type(value).__name__}: {advice}")
    return [value._handle for value in several]


def _plain(parameter: Any) -> Any:
    """In the types that the native module takes."""
    match parameter:
        case Value():
            return parameter._handle
        case np.ndarray() | np.generic():
            return parameter.tolist()
        case list() | tuple() | range():
            return [_plain(item) for item in parameter]
        case Mapping():
            return {name: _plain(item) for name, item in parameter.items()}
    return parameter

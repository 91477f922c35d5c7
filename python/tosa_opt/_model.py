"""A model, and what can be done with one."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, overload

from numpy.typing import ArrayLike

from . import _native
from ._arrays import Array, decode, encode_arguments
from ._errors import Error, warn
from ._graph import Op
from ._rewriting import Rule, rewrite

Argument = ArrayLike | Mapping[str, ArrayLike]
Results = tuple[Array, ...]

# A summary lists no more inputs or outputs than this.
LISTED_PORTS = 3


class Port(NamedTuple):
    """An input or an output."""

    name: str | None
    """Its tensor name, as a `.tosa` file has one."""
    element_type: str
    """As MLIR writes it, such as `f32`."""
    shape: tuple[int | None, ...] | None
    """None stands for a dynamic size, or else for an unknown rank or no tensor at all."""


class Model:
    """A valid MLIR module, from `tosa_opt.load`. It never changes, and `str(model)` is its text.

    `inputs`, `outputs` and `run` are about `@main`, or else the only public function.
    """

    __slots__ = ("__weakref__", "_module")

    def __init__(self, module: _native.Module) -> None:
        if not isinstance(module, _native.Module):
            raise TypeError("a Model comes from tosa_opt.load")
        self._module = module

    @property
    def release(self) -> int:
        """The LLVM release that it is written for."""
        return self._module.release()

    @property
    def inputs(self) -> tuple[Port, ...]:
        """What it takes."""
        return self.signature()[0]

    @property
    def outputs(self) -> tuple[Port, ...]:
        """What it returns."""
        return self.signature()[1]

    def signature(self, function: str | None = None) -> tuple[tuple[Port, ...], tuple[Port, ...]]:
        """The inputs and the outputs of any function."""
        _, inputs, outputs = self._module.signature(function)
        return _ports(inputs), _ports(outputs)

    @property
    def report(self) -> dict[str, Any]:
        """What `--report=json` tells of a model.

        The keys are `ops`, `constant_bytes`, `multiply_adds`, `peak_activation_bytes`,
        `largest_weights` and `leftovers`.
        """
        report = json.loads(self._module.report())
        return {**report["after"], "leftovers": report["leftovers"]}

    def ops(self) -> tuple[Op, ...]:
        """Every op, in the order of the text: a function comes before its body."""
        return tuple(map(Op, self._module.ops()))

    def rewrite(self, rule: Rule) -> Model:
        """The model after `rule(op, build)` has been offered each of its ops.

        The rule returns a value to replace the op's result, a list if that has several, or None to
        leave it. It sees this model throughout. An op that only replaced ones have used goes too.
        """
        return Model(rewrite(self._module, rule))

    def reduce(
        self,
        fails: Callable[[Model], object],
        *,
        output: str | os.PathLike[str] | None = None,
        format: Literal["text", "bytecode", "tosa"] | None = None,
    ) -> Model:
        """The smallest model that it finds for which `fails` is still true, as `--reduce` does.

        Each candidate is valid. With `output`, the best one so far is always saved there, so that
        Ctrl-C or an exception from `fails` loses nothing. `format` is that of `save`.
        """
        # `fails` may change the working directory.
        path = None if output is None else Path(output).absolute()

        def test(module: _native.Module) -> bool:
            candidate = Model(module)
            still_fails = bool(fails(candidate))
            if still_fails and path is not None:
                candidate.save(path, format=format)
            return still_fails

        return Model(self._module.reduce(test))

    def run_passes(
        self,
        pipeline: str | Iterable[str],
        *,
        fast_math: bool = False,
        strict_float: bool = False,
        emulate: bool = False,
    ) -> Model:
        """The model after passes, written as for `--pass-pipeline`: `"canonicalize,cse"`.

        A list of such texts will do too. `tosa-extract` takes the names that `str(model)` has.
        Results keep every bit, unless `fast_math` allows rewrites that round differently, or
        `emulate` those of `mlir-opt` that fail for some values. `strict_float` overrules both.
        """
        text = pipeline if isinstance(pipeline, str) else ",".join(pipeline)
        return _transformed(*self._module.run_passes(text, fast_math, strict_float, emulate))

    def for_target(self, target: str, *, fast_math: bool = False) -> Model:
        """The model made legal and optimized for a consumer.

        That is `"iree"`, `"ethos-u"`, `"ethos-u55"`, `"ethos-u85"`, `"ml-sdk"` or `"tosa-1.0"`.
        """
        return _transformed(*self._module.for_target(target, fast_math))

    def convert(self, release: int) -> Model:
        """The model as another LLVM release writes it."""
        return _transformed(*self._module.convert(release))

    @overload
    def run(
        self,
        *arguments: Argument,
        function: str | None = None,
        stop_at_nan: bool = False,
        intermediates: Literal[False] = False,
    ) -> Results: ...

    @overload
    def run(
        self,
        *arguments: Argument,
        function: str | None = None,
        stop_at_nan: bool = False,
        intermediates: Literal[True] | Sequence[str],
    ) -> tuple[Results, dict[str, Array]]: ...

    @overload
    def run(
        self,
        *arguments: Argument,
        function: str | None = None,
        stop_at_nan: bool = False,
        intermediates: bool,
    ) -> Results | tuple[Results, dict[str, Array]]: ...

    def run(
        self,
        *arguments: Argument,
        function: str | None = None,
        stop_at_nan: bool = False,
        intermediates: bool | Sequence[str] = False,
    ) -> Results | tuple[Results, dict[str, Array]]:
        """Evaluates it, and returns a tuple with an array for each result.

        It takes an array for each argument, or one dictionary that has them by name.
        With `intermediates`, it returns that tuple and a dictionary of values, under the names
        that `str(model)` gives them. True gives each argument and computed value, and a list such
        as `["%12"]` those that it names.
        `stop_at_nan` raises an error at the first op that makes a NaN or an infinity.
        """
        if not isinstance(intermediates, Iterable):
            intermediates = bool(intermediates)
        given: Any = arguments
        if len(arguments) == 1 and isinstance(arguments[0], Mapping):
            given = arguments[0]
        files = encode_arguments(given)
        results, values = self._module.run(files, function, _names(intermediates), stop_at_nan)
        arrays = tuple(decode(*result) for result in results)
        if intermediates is False:
            return arrays
        return arrays, {name: decode(*value) for name, value in values}

    def to_text(
        self, *, weights: bool = True, locations: bool = False, generic: bool = False
    ) -> str:
        """Its text. Without `weights`, it is short enough to read, but can no longer be run."""
        return self._module.to_text(weights, locations, generic).decode(errors="replace")

    def to_bytes(self, format: Literal["text", "bytecode", "tosa"] = "bytecode") -> bytes:
        """The contents of its file."""
        return self._module.to_bytes(format)

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        format: Literal["text", "bytecode", "tosa"] | None = None,
    ) -> None:
        """Writes it in the format of the extension: `.mlir`, `.mlirbc` or `.tosa`.

        An existing file is replaced whole, or not at all.
        """
        self._module.save(Path(path).absolute(), format)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        summary = f"LLVM {self.release}, {self._module.count_ops()} ops"
        try:
            name, inputs, outputs = self._module.signature(None)
        except Error:
            return f"<tosa_opt.Model: {summary}>"
        signature = f"{name}({_brief(_ports(inputs))}) -> ({_brief(_ports(outputs))})"
        return f"<tosa_opt.Model {signature}: {summary}>"

    def __copy__(self) -> Model:
        return self

    def __deepcopy__(self, memo: object) -> Model:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        if self._module.keeps_names():
            # Bytecode has no names.
            return _unpickled, (self._module.to_text(True, True, False), self.release, True)
        return _unpickled, (self.to_bytes(), self.release)


def _unpickled(file: bytes, release: int, keep_names: bool = False) -> Model:
    return Model(_native.Module.read("<pickle>", file, release, None, keep_names))


def _transformed(module: _native.Module, output: str, warnings: list[str]) -> Model:
    if sys.stderr:
        sys.stderr.write(output)
    warn(warnings, frames=2)
    return Model(module)


def _names(intermediates: bool | Sequence[str]) -> list[str] | None:
    """To the native module, an empty list means all values, and None means none."""
    if intermediates is True:
        return []
    if isinstance(intermediates, str):
        return [intermediates]
    return list(intermediates) if intermediates else None


def _ports(ports: list[tuple[str | None, str, list[int | None] | None]]) -> tuple[Port, ...]:
    return tuple(
        Port(name, element_type, None if shape is None else tuple(shape))
        for name, element_type, shape in ports
    )


def _brief(ports: tuple[Port, ...]) -> str:
    """As in `1x?x8xf32, 4xi8`."""
    texts = []
    for port in ports[:LISTED_PORTS]:
        sizes = ["*"] if port.shape is None else ["?" if n is None else str(n) for n in port.shape]
        # A quantized type goes on to list its scales.
        texts.append("x".join([*sizes, port.element_type.partition("<")[0]]))
    if len(ports) > LISTED_PORTS:
        texts.append("...")
    return ", ".join(texts)

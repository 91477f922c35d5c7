"""Holds `--target` to its promise on one model: the consumer takes it and computes the same,
or the program names an op that the consumer would not have got right.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path

import numpy as np

import consumers
from differential import program, reference, signature
from differential.builder import Instance
from differential.checks import release_flags
from differential.compare import Bound, MismatchError, require_agreement
from differential.elements import NATIVE, Array, hold
from differential.process import CommandError, run

# For a model that the program says may round differently.
ROUNDING = Bound(32, 16)
U55, U85 = "ethos-u55-128", "ethos-u85-256"
# IREE's own approximations of these lose the sign of a zero. Those of the sine and the cosine also
# lose digits as the argument grows.
APPROXIMATED_BY_IREE = re.compile(r"tosa\.(sin|cos|erf)\b")
LARGEST_ANGLE = 100


class Verdict(Enum):
    RIGHT = "right"
    NAMED = "named"
    # `--run` has no result to compare with.
    UNJUDGED = "unjudged"
    # The program has written a file that the consumer refuses or computes wrongly.
    SILENT = "silent"
    # The program has refused a model that the consumer gets right as it is.
    NEEDLESS = "refused needlessly"
    # The program has crashed, or its error has no place.
    BROKEN = "broken"

    @property
    def is_failure(self) -> bool:
        return self in (Verdict.SILENT, Verdict.NEEDLESS, Verdict.BROKEN)


def vela(accelerator: str, graph: Path) -> None:
    consumers.compile_with_vela(graph, accelerator, graph.parent)


def vela_for_any_npu(graph: Path) -> None:
    """The U55 need not run a model for which the program has warned that it will not."""
    vela(U85, graph)
    is_promised = (
        graph.stem == "output" and "Ethos-U55" not in graph.with_suffix(".log").read_text()
    )
    if is_promised:
        vela(U55, graph)


# What must accept the .tosa file of each target. Arm's reference model then gives its values.
ACCEPTORS: dict[str, Callable[[Path], None]] = {
    "ethos-u": vela_for_any_npu,
    "ethos-u55": partial(vela, U55),
    "ethos-u85": partial(vela, U85),
    "ml-sdk": consumers.convert_for_ml_sdk,
    "tosa-1.0": consumers.validate,
}
# These keep a rescale's INEXACT_ROUND, which has more than one right result.
ROUND_AS_THEY_LIKE = ("ml-sdk", "tosa-1.0")
TARGETS = ["iree", *ACCEPTORS]


def converted(values: Array, dtype: np.dtype[np.generic]) -> Array:
    with np.errstate(all="ignore"):
        return values.astype(dtype)


def saturated(values: Array, dtype: np.dtype[np.generic]) -> Array:
    """A target that narrows a float never makes a finite one infinite."""
    narrow = converted(values, dtype)
    return np.where(np.isfinite(values), np.nan_to_num(narrow), narrow)


def flushed(values: Array) -> Array:
    if values.dtype != np.float32:
        return values
    is_subnormal = np.abs(values) < np.finfo(np.float32).smallest_normal
    return np.where(is_subnormal, np.copysign(0, values), values).astype(np.float32)


@dataclass(frozen=True)
class Case:
    program: Path
    target: str
    instance: Instance
    bound: Bound | None
    work: Path
    # For the program, besides the target.
    flags: tuple[str, ...] = ()

    @property
    def model(self) -> Path:
        return self.work / "model.mlir"

    @property
    def is_approximated(self) -> bool:
        return self.target == "iree" and bool(APPROXIMATED_BY_IREE.search(self.instance.text))

    def write(self, name: str, *flags: str) -> Path:
        """Only IREE takes dynamic sizes. For the others, they are pinned to the arguments'."""
        command: list[str | Path] = [self.program, self.model, *release_flags(self.instance)]
        if self.target != "iree" and "?" in self.instance.text:
            command.append(self.pinning())
        output = self.work / (f"{name}.mlir" if self.target == "iree" else f"{name}.tosa")
        output.with_suffix(".log").write_text(run(*command, *self.flags, *flags, "-o", output))
        return output

    def pinning(self) -> str:
        shapes = ["x".join(map(str, argument.shape)) for argument in self.instance.arguments]
        sizes = ",".join(f"arg{i}:{shape}" for i, shape in enumerate(shapes) if shape)
        return f"--tosa-set-input-shapes=shapes={sizes}" if sizes else "--tosa-infer-shapes"

    def text_of(self, output: Path) -> bytes:
        text = self.work / "read-back.mlir"
        run(self.program, output, "-o", text)
        return text.read_bytes()

    def arguments_for(self, output: Path) -> list[Array]:
        """A target may narrow the type of an argument, or drop its sign."""
        pairs = zip(
            self.instance.arguments, signature.of_main(self.text_of(output)).parameters, strict=True
        )
        arguments = [converted(it, NATIVE.get(ty.element, it.dtype)) for it, ty in pairs]
        if self.is_approximated:
            return [np.asarray(it.clip(-LARGEST_ANGLE, LARGEST_ANGLE)) for it in arguments]
        return arguments

    def expected_for(self, output: Path, arguments: Sequence[Array]) -> list[Array]:
        pairs = zip(arguments, self.instance.arguments, strict=True)
        widened = [converted(new, old.dtype) for new, old in pairs]
        flags, count = release_flags(self.instance), self.instance.result_count
        if self.target in ROUND_AS_THEY_LIKE and b"INEXACT_ROUND" in self.text_of(output):
            return reference.evaluate_graph(self.write("as-it-is"), arguments, count)
        return program.evaluate(self.program, self.model, widened, self.work, flags, count)

    def consume(self, output: Path, arguments: Sequence[Array]) -> list[Array]:
        count = self.instance.result_count
        if self.target == "iree":
            return consumers.run_iree(output, arguments, count, self.work)
        names = re.findall(r'tosa.tensor_name = "(.*?)"', self.text_of(output).decode())
        return reference.evaluate_graph(output, arguments, count, names)

    def compare(self, actual: list[Array], expected: list[Array], *, may_round: bool) -> None:
        instance = self.instance
        either_zero = {**instance.either_zero}
        if self.target == "iree":
            either_zero.update(instance.either_zero_in_linalg)
        pairs = list(zip(actual, expected, strict=True))
        # An integer keeps its value, or its bits if only the sign is dropped.
        actual = [it if it.dtype.kind == "f" else converted(it, old.dtype) for it, old in pairs]
        expected = [saturated(old, it.dtype) if it.dtype.kind == "f" else old for it, old in pairs]
        is_narrowed = instance.element == "f64" and actual[0].dtype == np.float32
        element = "f32" if is_narrowed else instance.element
        if self.target == "iree":
            # It leaves out a narrowing that the next op widens again.
            if element == "bf16":
                actual = [hold(it, element) if it.dtype.kind == "f" else it for it in actual]
            actual, expected = [flushed(it) for it in actual], [flushed(it) for it in expected]
        # Narrowing makes a zero of a tiny argument, and so a tie that the generator has not seen.
        if is_narrowed:
            either_zero = dict.fromkeys(either_zero, np.array(True))
        if self.is_approximated:
            either_zero = {index: np.array(True) for index in range(len(actual))}
        bound = ROUNDING if may_round or self.is_approximated else self.bound
        require_agreement(actual, expected, bound, element, either_zero)

    def try_in_consumer(self, output: Path) -> tuple[Verdict, str]:
        try:
            if self.target in ACCEPTORS:
                ACCEPTORS[self.target](output)
        except (CommandError, MismatchError) as error:
            return Verdict.SILENT, str(error)
        arguments = self.arguments_for(output)
        try:
            expected = self.expected_for(output, arguments)
        except CommandError as error:
            return Verdict.UNJUDGED, str(error)
        try:
            may_round = "may round" in output.with_suffix(".log").read_text()
            self.compare(self.consume(output, arguments), expected, may_round=may_round)
        except (CommandError, MismatchError, OSError, EOFError) as error:
            return Verdict.SILENT, str(error)
        return Verdict.RIGHT, ""

    def is_right_as_it_is(self) -> bool:
        # The model converter cuts i64 to 32 bits without a word, as its --dump-mlir shows. The
        # reference model, which stands in for it, would keep all 64.
        if self.target == "ml-sdk" and "i64>" in self.instance.text:
            return False
        flags = ["--output-version=24"] if self.target == "iree" else []
        with suppress(CommandError):
            return self.try_in_consumer(self.write("as-it-is", *flags))[0] is Verdict.RIGHT
        return False

    def judge(self) -> tuple[Verdict, str]:
        """The verdict, and what was said."""
        self.model.write_text(self.instance.text)
        try:
            return self.try_in_consumer(self.write("output", f"--target={self.target}"))
        except CommandError as error:
            located = re.search(r"model\.mlir:\d+:\d+: error: (.*)", error.said)
            if error.crashed or not located:
                return Verdict.BROKEN, str(error)
            # One run shows nothing about the other values of a dynamic size.
            is_needless = "for some of the sizes" not in located[1] and self.is_right_as_it_is()
            return Verdict.NEEDLESS if is_needless else Verdict.NAMED, located[1]

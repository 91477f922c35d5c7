"""Lists the variants of an op: each combination of its element types and modes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from itertools import product

from .builder import Builder, Instance
from .draw import Shapes

# Takes a builder, the op's name, and one keyword argument for each choice.
Generator = Callable[..., Instance]


class Form(Enum):
    """How an instance gets its operands."""

    STATIC = "static"
    DYNAMIC = "dynamic"
    # Static, and all but the first are constants.
    WEIGHTS = "weights"


@dataclass(frozen=True)
class Variant:
    """Everything about an instance that is not left to chance."""

    op: str
    generator: Generator
    choices: Mapping[str, object]
    shapes: Shapes = Shapes.LARGE

    @property
    def name(self) -> str:
        """For example, `clamp element=f32 nan_mode=IGNORE`."""
        words = [self.op]
        words += [f"{key}={spell(value)}" for key, value in self.choices.items()]
        if self.shapes is not Shapes.LARGE:
            words.append(f"shapes={self.shapes.value}")
        return " ".join(words)

    def instance(self, seed: str, *, pinned: bool = False, strict: bool = False) -> Instance:
        builder = Builder(f"{self.name} {seed}", self.shapes, pinned=pinned, strict=strict)
        return self.generator(builder, self.op, **self.choices)

    def instance_in(self, form: Form, seed: str, *, strict: bool, subnormals: bool) -> Instance:
        builder = Builder(f"{self.name} {seed}", self.shapes, pinned=False, strict=strict)
        builder.has_dynamic_sizes = form is Form.DYNAMIC
        builder.has_subnormals = subnormals
        builder.has_weights = form is Form.WEIGHTS
        return self.generator(builder, self.op, **self.choices)


def spell(choice: object) -> str:
    return ",".join(map(str, choice)) if isinstance(choice, tuple) else str(choice)


def each(ops: str, generator: Generator, /, **options: Iterable[object]) -> list[Variant]:
    """A variant for every combination of the options, for each of the space-separated ops."""
    return [
        Variant(op, generator, dict(zip(options, choices, strict=True)))
        for op in ops.split()
        for choices in product(*options.values())
    ]

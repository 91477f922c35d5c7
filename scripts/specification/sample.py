"""Random ops for random targets. Many are valid, and most others are wrong in just one way."""

from dataclasses import replace
from random import Random

from .document import MODES
from .instance import ELEMENTS, MICRO, SCALE, SCALED, Attribute, Instance, Shape, Target, Value
from .templates import TEMPLATES, Measures, Types, instance

OF_INTEGERS = ["int16", "int4", "doubleround", "inexactround"]
OF_FLOATS = ["bf16", "fp8e4m3", "fp8e5m2", "fft"]
OF_BOTH = ["variable", "controlflow", "dynamic"]
DRAFT_OF_FLOATS = ["mxfp_conv", "mx_common", *(f"mx_{it.removeprefix('mx')}" for it in MICRO)]
DRAFT_OF_BOTH = ["int64", "shape"]

# The types that a variable has most often, if it does not follow the op's first.
USUAL = {
    "acc": ["i32", "fp16", "fp32", "fp32"],
    "index": ["i32", "i32", "i64"],
    "out": ["bool", "i32", "i32", "i48", "fp16", "fp32", "fp32"],
    "scale": [SCALE, SCALE, SCALE, "-"],
}
COMMON = ["bool", "i8", "i8", "i32", "fp16", "fp32", "fp32"]
OPPOSITES = [("false", "true"), ("SIZE_32", "SIZE_1"), ("SINGLE_ROUND", "DOUBLE_ROUND")]


def target(random: Random) -> Target:
    is_draft = random.random() < 0.6
    profiles = random.choice([["pro_int"], ["pro_fp"], *[["pro_int", "pro_fp"]] * 4])
    extensions = OF_BOTH + DRAFT_OF_BOTH * is_draft
    if "pro_int" in profiles:
        extensions += OF_INTEGERS
    if "pro_fp" in profiles:
        extensions += OF_FLOATS + DRAFT_OF_FLOATS * is_draft
    features = {*profiles, *(name for name in extensions if random.random() < 0.9)}
    if "mx_common" in features:
        features.add("mxfp")
    level = random.choice(["8k", "8k", "none"])
    return Target("1.1.draft" if is_draft else "1.0", frozenset(features), level)


def types(op: str, random: Random) -> Types:
    scaled = [SCALED + value for value in MICRO]
    first = random.choice(random.choice([COMMON, ELEMENTS, MICRO if "block" in op else scaled]))
    chosen = {}
    for variable in TEMPLATES[op].variables:
        usual = USUAL.get(variable, [first])
        likely = [usual] * 8 + [[first]] * 4 * (variable == "out")
        chosen[variable] = random.choice(random.choice([*likely, ELEMENTS]))
    if op == "resize":
        chosen["mode"] = random.choice(MODES)
    if op == "cast_to_block_scaled":
        chosen["in"], chosen["out"] = chosen["out"], chosen["in"]
    return chosen


def other_number(number: int, random: Random) -> int:
    return random.choice([number + 1, number - 1, 2 * number, number + 32, -1, 0, 1, 9000])


def other_numbers(numbers: list[int], random: Random) -> list[int]:
    if not numbers or random.random() < 0.15:
        return random.choice([[1, *numbers], numbers[1:]])
    if random.random() < 0.1:
        return numbers[::-1]
    changed = random.randrange(len(numbers))
    return [other_number(it, random) if at == changed else it for at, it in enumerate(numbers)]


def other_value(value: Value, random: Random) -> Value:
    if isinstance(value, Shape):
        return Shape(other_numbers(list(value.sizes), random))
    if random.random() < 0.2:
        return replace(value, element=random.choice(ELEMENTS))
    if value.splat is not None:
        return replace(value, splat=random.choice([None, -1, 0, 1, 7]))
    sizes = other_numbers([-1 if size is None else size for size in value.shape], random)
    return replace(value, shape=[None if size < 0 else size for size in sizes])


def other_attribute(value: Attribute, random: Random) -> Attribute:
    if isinstance(value, list):
        return other_numbers(value, random)
    if isinstance(value, int):
        return other_number(value, random)
    for one, other in [*OPPOSITES, *(pair[::-1] for pair in OPPOSITES)]:
        if one in value:
            return value.replace(one, other)
    return value


def changed(made: Instance, random: Random) -> Instance:
    """Changes one attribute, one operand or result, or every tensor that is like that one."""
    values = [*made.operands, *made.results]
    names = [*made.attributes, *["input_unsigned"] * (made.op == "cast")]
    index = random.randrange(len(values) + len(names))
    if index >= len(values):
        name = names[index - len(values)]
        value = other_attribute(made.attributes.get(name, "false"), random)
        return replace(made, attributes={**made.attributes, name: value})
    old = values[index]
    values[index] = other_value(old, random)
    if random.random() < 0.3:
        values = [values[index] if value == old else value for value in values]
    count = len(made.operands)
    return replace(made, operands=values[:count], results=values[count:])


def draw(op: str, random: Random) -> tuple[Instance, Target]:
    made = instance(op, types(op, random), Measures(rank=random.choice([2, 3, 3, 4, 7])))
    for _ in range(random.choice([0, 0, 1, 1, 2])):
        made = changed(made, random)
    return made, target(random)

"""Reads tosa.xml: each op's type rows with what they need of a target, and the levels' limits."""

import xml.etree.ElementTree as ET
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from .instance import MICRO, SCALE, SCALED

MODES = ("BILINEAR", "NEAREST_NEIGHBOR")
# Stands for the extensions of a row's types, which the specification's introduction lists.
DEDUCED = "deduce_ext"
EXTENSION_OF_TYPE = {
    "i64": "int64",
    "i16": "int16",
    "i4": "int4",
    SCALE: "mx_common",
    "mxint8": "mx_int8",
    **{element: element for element in ("bf16", "fp8e4m3", "fp8e5m2")},
    **{element: f"mx_{element}" for element in ("fp4e2m1", "fp6e2m3", "fp6e3m2")},
}


@dataclass(frozen=True)
class Row:
    types: Mapping[str, str]
    # Sets of profiles and extensions, of which a target must have one.
    alternatives: list[frozenset[str]]
    is_draft: bool


@dataclass(frozen=True)
class Operator:
    rows: list[Row]
    # What is limited, such as `dilation_y * KH`, and the name of its limit.
    limits: list[tuple[str, str]]


@dataclass(frozen=True)
class Document:
    version: str
    operators: dict[str, Operator]
    # The profiles that each extension can extend.
    extensions: dict[str, list[str]]
    levels: dict[str, dict[str, int]]

    def features(self) -> frozenset[str]:
        return frozenset(["pro_int", "pro_fp", *self.extensions])

    def usable(self, features: frozenset[str]) -> frozenset[str]:
        """Without the extensions that have no profile to extend."""
        return frozenset(it for it in features if features & set(self.extensions.get(it, [it])))


def feature(name: str) -> str:
    """`EXT-MX-COMMON` is `mx_common`."""
    return name.removeprefix("EXT-").lower().replace("-", "_")


def bare(name: str) -> str:
    return name.removesuffix("_t")


def extensions_of(element: str) -> set[str]:
    if element.startswith(SCALED):
        return {"mx_common", f"mx_{element.removeprefix(SCALED).removeprefix('mx')}"}
    return {EXTENSION_OF_TYPE[element]} if element in EXTENSION_OF_TYPE else set()


def members(values: str) -> Iterator[str]:
    for name in map(bare, values.split()):
        yield from [SCALED + value for value in MICRO] if name == f"{SCALED}set" else [name]


def assignments(support: ET.Element, variables: list[str]) -> Iterator[dict[str, str]]:
    """A row names each type, or binds it to a set of them, or derives it from another."""
    sets = {
        it.attrib["name"]: list(members(it.attrib["values"])) for it in support.iter("type_set")
    }
    choices = {bare(name): [bare(support.get(name, "-"))] for name in variables}
    derived = []
    for bind in support.iter("type_bind"):
        if "same_as" in bind.attrib or "access_elem_type" in bind.attrib:
            derived.append(bind.attrib)
        else:
            choices[bare(bind.attrib["type"])] = sets[bind.attrib["set"]]
    for chosen in product(*choices.values()):
        types = dict(zip(choices, chosen, strict=True))
        for rule in derived:
            source = types[bare(rule.get("same_as") or rule["access_elem_type"])]
            is_read_as_fp32 = "access_elem_type" in rule and source.startswith(SCALED)
            types[bare(rule["type"])] = "fp32" if is_read_as_fp32 else source
        yield types


def resize_modes(support: ET.Element) -> list[str]:
    """A row's title may name its mode."""
    title = support.attrib["mode"].upper()
    named = [mode for mode in MODES if mode.partition("_")[0] in title]
    return named or list(MODES)


def rows_of(op: str, operator: ET.Element) -> Iterator[Row]:
    variables = [it.attrib["name"] for it in operator.iter("type")]
    for support in operator.iter("typesupport"):
        named = [set(map(feature, it.attrib.values())) for it in support.iter("op_profile")]
        is_draft = support.get("version_added", "1.0") != "1.0"
        for types in assignments(support, variables):
            deduced = set().union(*map(extensions_of, types.values()))
            needs = [frozenset(it - {DEDUCED} | deduced if DEDUCED in it else it) for it in named]
            if op == "matmul" and "in" in types:
                # TOSA 1.0 has one variable for both operands.
                types |= {"A": types["in"], "B": types["in"]}
            if op == "resize":
                modes = resize_modes(support)
                yield from (Row(types | {"mode": mode}, needs, is_draft) for mode in modes)
            else:
                yield Row(types, needs, is_draft)


def read(folder: Path) -> Document:
    root = ET.parse(folder / "tosa.xml").getroot()
    [version] = [it.attrib for it in root.iter("version")]
    operators = {}
    for operator in root.iter("operator"):
        op = operator.findtext("name", "").lower()
        limits = {(it.attrib["value"], it.attrib["limit"]) for it in operator.iter("levellimit")}
        operators[op] = Operator(list(rows_of(op, operator)), sorted(limits))
    extensions = {
        feature(it.attrib["name"]): [feature(profile.text or "") for profile in it]
        for it in root.iter("profile_extension")
    }
    levels = {
        level.attrib["name"].lower(): {
            name.upper(): int(value) for name, value in level.attrib.items() if name != "name"
        }
        for level in root.iter("level")
    }
    suffix = ".draft" if version["draft"] == "true" else ""
    return Document(f"{version['major']}.{version['minor']}{suffix}", operators, extensions, levels)

"""Questions on the type rows: what each allows, what it needs, and what lies just beside it."""

from collections.abc import Iterator
from itertools import product

from .document import MODES, Document, Row
from .instance import ELEMENTS, Target
from .question import Question
from .templates import TEMPLATES, Types, instance

Key = tuple[str, ...]


def choices_for(op: str, variable: str) -> tuple[str, ...]:
    if variable == "mode":
        return MODES
    has_optional_scale = variable == "scale" and "in_out" in TEMPLATES[op].variables
    return (*ELEMENTS, "-") if has_optional_scale else ELEMENTS


def rows_by_types(document: Document, op: str) -> dict[Key, list[Row]]:
    by_types: dict[Key, list[Row]] = {}
    for row in document.operators[op].rows:
        key = tuple(row.types[variable] for variable in TEMPLATES[op].variables)
        by_types.setdefault(key, []).append(row)
    return by_types


def targets_around(document: Document, row: Row) -> Iterator[frozenset[str]]:
    """The least targets that have the row, with each profile, and those that lack one thing."""
    for needed, profile in product(row.alternatives, ("pro_int", "pro_fp")):
        yield document.usable(needed | {profile})
        yield from (document.usable(document.features() - {name}) for name in needed | {profile})


def neighbours(op: str, key: Key) -> Iterator[Key]:
    for index, variable in enumerate(TEMPLATES[op].variables):
        yield from ((*key[:index], it, *key[index + 1 :]) for it in choices_for(op, variable))


class RowQuestions:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.constants = rows_by_types(document, "const")

    def is_supported(self, rows: list[Row], target: Target) -> bool:
        usable = [row for row in rows if target.version != "1.0" or not row.is_draft]
        return any(needed <= target.features for row in usable for needed in row.alternatives)

    def ask(self, kind: str, op: str, types: Types, rows: list[Row], target: Target) -> Question:
        """The constants that the op takes need rows of their own."""
        made = instance(op, types)
        needed = [rows, *(self.constants.get((it.element,), []) for it in made.constants())]
        is_valid = all(self.is_supported(it, target) for it in needed)
        subject = f"{op} {','.join(types[name] for name in TEMPLATES[op].variables)}"
        return Question(kind, subject, made, target, is_valid)

    def on(self, op: str) -> Iterator[Question]:
        whole = Target(self.document.version, self.document.features())
        by_types = rows_by_types(self.document, op)
        for rows in by_types.values():
            types = rows[0].types
            yield self.ask("type rows", op, types, rows, whole)
            around = {it for row in rows for it in targets_around(self.document, row)}
            for features in sorted(around, key=sorted):
                yield self.ask("targets", op, types, rows, Target(whole.version, features))
        beside = {it for key in by_types for it in neighbours(op, key)}.difference(by_types)
        for key in sorted(beside):
            types = dict(zip(TEMPLATES[op].variables, key, strict=True))
            yield self.ask("types without a row", op, types, [], whole)


def questions(document: Document) -> Iterator[Question]:
    asker = RowQuestions(document)
    for op in document.operators:
        yield from asker.on(op)

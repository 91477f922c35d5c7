"""Errors and warnings."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Place:
    """Where in a file something is. It prints as `file:line:column`, or as `file: byte N`."""

    file: str
    offset: int
    """In bytes from the start of the file."""
    line: int | None
    """From 1. None in a binary file."""
    column: int | None
    """From 1, in bytes. None in a binary file."""
    op: str | None
    """The name of the op there, such as `tosa.add`."""

    def __str__(self) -> str:
        if self.line is None:
            return f"{self.file}: byte {self.offset}"
        return f"{self.file}:{self.line}:{self.column}"


class Note(NamedTuple):
    """What else may help with an error."""

    message: str
    place: Place | None


class Error(Exception):
    """A model cannot be read, changed, run or written.

    `str(error)` has every error, with its place and notes. The attributes are of the first one.
    """

    message: str
    """Without its place."""
    place: Place | None
    """None if the error is about no place in a model."""
    notes: tuple[Note, ...]
    kind: str
    """What has failed: `request`, `input`, `pass`, `evaluation`, `comparison`, `output`, `file`."""
    remedy: str | None
    """A call or an argument that would mend it, such as `release=19`."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.message = text
        self.place = None
        self.notes = ()
        self.kind = "request"
        self.remedy = None


class ModelWarning(UserWarning):
    """The work has gone on, but has fallen short, as when a pass stops at a limit."""


def error_from(fault: dict[str, Any]) -> Error:
    """The native module makes each of its exceptions with this."""
    error = Error(fault["text"])
    error.message = fault["message"]
    error.kind = fault["kind"]
    error.remedy = fault["remedy"]
    error.place = _place(fault["place"])
    error.notes = tuple(Note(message, _place(place)) for message, place in fault["notes"])
    return error


def warn(texts: Iterable[str], *, frames: int) -> None:
    """`frames` counts the package's functions that lie between the user's code and this one."""
    for text in texts:
        warnings.warn(text, ModelWarning, stacklevel=frames + 2)


def _place(fields: dict[str, Any] | None) -> Place | None:
    return Place(**fields) if fields else None

"""A module to validate, with the verdict that the specification gives it."""

from dataclasses import dataclass

from .instance import Instance, Target

VALIDATE = "--tosa-validate=strict-op-spec-alignment"


@dataclass(frozen=True)
class Question:
    # What it counts as in the summary.
    kind: str
    subject: str
    instance: Instance
    target: Target
    is_valid: bool
    # A word that the error must have.
    reason: str = ""

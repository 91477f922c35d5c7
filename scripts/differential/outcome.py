"""Runs one check on one variant, and says what came of it."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from .checks import CHECKS, Trial
from .compare import MismatchError
from .process import CommandError
from .variants import Variant

# The seed that CI checks the ops with, and so the one that must catch every fault.
CI_SEED = 0
# A judge may refuse an instance for its shape alone, so a variant gets a few tries.
DRAWS = 3


@dataclass(frozen=True)
class Outcome:
    """The variant passed if it has a judge, failed if it has an error, and else is unjudged."""

    variant: Variant
    seed: int
    # Where the files of a variant that did not pass are kept.
    work: Path
    judge: str | None = None
    error: Exception | None = None


def check_variant(check: str, program: Path, work: Path, variant: Variant, seed: int) -> Outcome:
    folder = work / check / re.sub(r"\W", "-", f"{variant.name} {seed}")
    for draw in range(DRAWS):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        try:
            judge = CHECKS[check](Trial(program, variant, f"{seed}-{draw}", folder))
        except (CommandError, MismatchError, OSError) as error:
            return Outcome(variant, seed, folder, error=error)
        if judge:
            shutil.rmtree(folder)
            return Outcome(variant, seed, folder, judge=judge)
    return Outcome(variant, seed, folder)

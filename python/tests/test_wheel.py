"""What the installed wheel carries besides the library."""

import importlib.metadata
import re
import subprocess
import sys

import pytest
from models import EXAMPLES

import tosa_opt

ROOT = EXAMPLES.parent


def test_its_version_is_the_latest_release_of_the_changelog() -> None:
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    latest = re.findall(r"^## (\d\S*)", changelog, re.MULTILINE)[0]
    assert importlib.metadata.version("tosa-opt") == tosa_opt.__version__ == latest


@pytest.mark.parametrize("path", ["LICENSE", "python/THIRD-PARTY-NOTICES.txt"])
def test_it_carries_the_licences(path: str) -> None:
    carried = importlib.metadata.distribution("tosa-opt").read_text(f"licenses/{path}")
    assert carried == (ROOT / path).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("shell", "registration"),
    [
        ("bash", r"complete -F .* tosaopt$"),
        ("elvish", r"arg-completer\[tosaopt\]"),
        ("fish", r"^complete -c tosaopt "),
        ("powershell", r"-CommandName 'tosaopt'"),
        ("zsh", r"^#compdef tosaopt$"),
    ],
)
def test_its_completions_are_for_tosaopt(shell: str, registration: str) -> None:
    command = [sys.executable, "-m", "tosa_opt", "--completions", shell]
    script = subprocess.check_output(command, text=True)
    assert re.search(registration, script, re.MULTILINE)
    assert not re.search(r"\btosa-opt\b", script)

"""Runs the examples of the manual, with the installed package and its program."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from models import EXAMPLES

ROOT = EXAMPLES.parent
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

# A page, the heading of the one section to run, and the languages of the blocks to run there.
PARTS = [
    ("README.md", "From Python", "python"),
    ("docs/debugging.md", None, "console|pycon|sh"),
    ("docs/large-models.md", "Weights in half the room", "console"),
    ("docs/python.md", None, "python|pycon"),
    ("docs/rewriting.md", None, "pycon"),
]


@pytest.fixture
def examples_folder(tmp_path, monkeypatch):
    """A copy of the examples to work in, where `tosa-opt` is this package's program."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    scripts = Path(sys.executable).parent
    (tmp_path / "tosa-opt").symlink_to(scripts / "tosaopt")
    monkeypatch.setenv("PATH", f"{tmp_path}:{scripts}:{os.environ['PATH']}")
    return tmp_path / "examples"


def check_console(block):
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        # A command that fails says why, so its output is enough to judge it by.
        output = subprocess.getoutput(command) + "\n"
        is_right = doctest.OutputChecker().check_output(expected, output, LENIENT)
        assert is_right, f"$ {command}\n{output}"


def check_session(block, names):
    session = doctest.DocTestParser().get_doctest(block, {}, "the example", None, 0)
    session.globs = names
    results = doctest.DocTestRunner(optionflags=LENIENT).run(session, clear_globs=False)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for sh")
@pytest.mark.parametrize(("page", "heading", "languages"), PARTS)
def test_the_examples_run_as_shown(page, heading, languages, examples_folder, monkeypatch):
    text = (ROOT / page).read_text(encoding="utf-8")
    if heading:
        text = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    blocks = re.findall(rf"^```({languages})\n(.*?)^```", text, re.M | re.S)
    assert blocks

    monkeypatch.chdir(examples_folder.parent if page == "README.md" else examples_folder)
    names = {}
    for language, block in blocks:
        match language:
            case "console":
                check_console(block)
            case "pycon":
                check_session(block, names)
            case "python":
                exec(block, names)
            case "sh":
                subprocess.run(["sh", "-ec", block], check=True)

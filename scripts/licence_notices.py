#!/usr/bin/env python3
"""Writes the licence notices of the crates that the wheel links. Needs only Python and cargo."""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NOTICES = Path("python/THIRD-PARTY-NOTICES.txt")
# One file serves the wheels of all these.
PLATFORMS = [
    f"{processor}-{system}"
    for processor in ("x86_64", "aarch64")
    for system in ("unknown-linux-gnu", "apple-darwin", "pc-windows-msvc")
]
NOTICE_NAME = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# The exception only waives conditions.
APACHE = {"Apache-2.0", "Apache-2.0 WITH LLVM-exception"}
RULE = "=" * 79

INTRODUCTION = """\
The Python package tosa-opt links the Rust crates below, some of them only on some
platforms. Their notices follow the list. It also links Rust's standard library,
which is used under Apache-2.0. The file LICENSE has the text of that licence.

scripts/licence_notices.py writes this file.
"""
WITHOUT_FILE = "These ship no licence file. They are used under Apache-2.0, which is in LICENSE."


@dataclass(frozen=True, order=True)
class Crate:
    name: str
    version: str
    licence: str
    folder: Path

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--manifest-path", "python/Cargo.toml"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_crates() -> list[Crate]:
    """Other projects' crates, less those that only run during the build."""
    targets = [f"--target={platform}" for platform in PLATFORMS]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    filters = [f"--filter-platform={platform}" for platform in PLATFORMS]
    packages = json.loads(cargo("metadata", "--format-version=1", *filters))["packages"]
    return sorted(
        Crate(
            package["name"],
            package["version"],
            package["license"] or "see its notice",
            Path(package["manifest_path"]).parent,
        )
        for package in packages
        if package["source"] and (package["name"], package["version"]) in linked
    )


def notices_of(crate: Crate) -> list[str]:
    """Also those in inner folders, where a crate keeps the C library that it bundles."""
    files = [
        path
        for path in sorted(crate.folder.rglob("*"))
        if path.is_file() and path.suffix != ".rs"
        if NOTICE_NAME.match(path.name) or path.parent.name.lower() == "licenses"
    ]
    if files:
        return [tidied(path.read_text(encoding="utf-8")) for path in files]
    if APACHE.isdisjoint(re.split(r" OR |/", crate.licence)) or " AND " in crate.licence:
        sys.exit(f"{crate} ships no licence file, and is not under Apache-2.0: {crate.licence}")
    return [WITHOUT_FILE]


def tidied(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


def document(crates: list[Crate]) -> str:
    """Each text stands once, under all the crates that have it, whatever their line breaks."""
    sections: dict[tuple[str, ...], tuple[str, set[Crate]]] = {}
    for crate in crates:
        for text in notices_of(crate):
            _, owners = sections.setdefault(tuple(text.split()), (text, set()))
            owners.add(crate)

    lines = [INTRODUCTION, *(f"{crate}: {crate.licence}" for crate in crates)]
    for text, owners in sections.values():
        lines += ["", RULE, *map(str, sorted(owners)), RULE, "", text]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the file is missing or stale")
    arguments = parser.parse_args()

    crates = linked_crates()
    wanted = document(crates)
    path = ROOT / NOTICES
    if not arguments.check:
        path.write_text(wanted, encoding="utf-8", newline="\n")
    elif not path.exists() or path.read_text(encoding="utf-8") != wanted:
        sys.exit(f"{NOTICES} is missing or stale: run `python3 scripts/licence_notices.py`")
    print(f"{NOTICES} has the notices of {len(crates)} crates")


if __name__ == "__main__":
    main()

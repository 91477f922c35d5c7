#!/usr/bin/env python3
"""Check how PROGRAM reads and writes files that belong to others, or lie on awkward file systems.

Small preloaded libraries stand in for those file systems. It needs Linux, root and a C compiler.
"""

import os
import shutil
import sys
from pathlib import Path

import named_checks
from named_checks import output, refusal, require

OLD = "the old output"
NOBODY = 65534
AS_NOBODY = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
# Long enough to be mapped, and shorter than its printed form.
MODEL = f'module attributes {{x.pad = "{"a" * 300_000}"}} {{}}'

HEADERS = """
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
"""
# Some FUSE and virtiofs mounts cannot map a file.
MAP_FAILS = """
void *mmap(void *at, size_t size, int access, int flags, int fd, off_t offset) {
  if (fd >= 0) return errno = ENODEV, MAP_FAILED;
  return (void *)syscall(SYS_mmap, at, size, access, flags, fd, offset);
}
void *mmap64(void *, size_t, int, int, int, off_t) __attribute__((alias("mmap")));
"""
# NFS reports a full disk only at a close or a sync.
CLOSE_FAILS = """
int close(int fd) {
  int was_written = (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY && lseek(fd, 0, SEEK_CUR) > 0;
  int status = syscall(SYS_close, fd);
  return was_written ? (errno = EDQUOT, -1) : status;
}
"""
SYNC_FAILS = """
int fsync(int fd) { return errno = EDQUOT, -1; }
int fdatasync(int fd) { return errno = EDQUOT, -1; }
"""
# No rename can replace a file that is a mount point.
RENAME_FAILS = """
int renameat(int a, const char *from, int b, const char *to) { return errno = EBUSY, -1; }
"""


def preloading(work: Path, code: str) -> list[str]:
    """The start of a command that runs with the functions in `code`."""
    library = work / "mock.so"
    output("cc", "-shared", "-fPIC", "-xc", "-", "-o", library, given=(HEADERS + code).encode())
    return ["env", f"LD_PRELOAD={library}"]


def prepare(work: Path) -> tuple[Path, Path]:
    """A model and an old output, alone in a folder that anyone can read."""
    folder = work / "files"
    folder.mkdir()
    model, old = folder / "in.mlir", folder / "out.mlir"
    model.write_text(MODEL)
    old.write_text(OLD)
    for path, mode in [(work, 0o755), (folder, 0o755), (model, 0o666), (old, 0o666)]:
        path.chmod(mode)
    return model, old


def require_contents(file: Path, expected: bytes) -> None:
    require(file.read_bytes() == expected, f"{file.name} has the wrong contents")
    names = sorted(path.name for path in file.parent.iterdir())
    require(names == ["in.mlir", "out.mlir"], f"the folder holds {names}")


def an_input_that_cannot_be_mapped_is_read(program: Path, work: Path) -> None:
    model, _ = prepare(work)
    printed = output(*preloading(work, MAP_FAILS), program, model)
    require(printed == output(program, model), "it prints another text")


def an_error_at_close_fails_the_run(program: Path, work: Path) -> None:
    model, old = prepare(work)
    for target in [old, old.with_name("new.mlir")]:
        refusal(*preloading(work, CLOSE_FAILS), program, model, "-o", target)
        require_contents(old, OLD.encode())


def only_a_replacement_is_synced(program: Path, work: Path) -> None:
    model, old = prepare(work)
    refusal(*preloading(work, SYNC_FAILS), program, model, "-o", old)
    require_contents(old, OLD.encode())
    output(*preloading(work, SYNC_FAILS), program, model, "-o", work / "new.mlir")


def a_mount_point_is_overwritten(program: Path, work: Path) -> None:
    model, _ = prepare(work)
    expected = output(program, model)
    output(*preloading(work, RENAME_FAILS), program, model, "-o", model)
    require_contents(model, expected)


def a_replacement_keeps_the_owner(program: Path, work: Path) -> None:
    model, old = prepare(work)
    os.chown(old, NOBODY, NOBODY)
    output(program, model, "-o", old)
    require((old.stat().st_uid, old.stat().st_gid) == (NOBODY, NOBODY), "it has another owner")


def the_file_of_another_user_is_overwritten(program: Path, work: Path) -> None:
    model, old = prepare(work)
    command = [*AS_NOBODY, shutil.copy(program, work)]
    expected = output(program, model)
    for folder_mode in [0o555, 0o777, 0o1777]:
        old.parent.chmod(folder_mode)
        old.write_text(OLD)
        model.write_text(MODEL)
        refusal(*command, model, "--emit-tosa", "-o", old)
        require_contents(old, OLD.encode())
        for target in [old, model]:
            output(*command, model, "-o", target)
            require_contents(target, expected)
            require(target.stat().st_uid == 0, f"{target.name} has another owner")


def a_full_disk_leaves_a_file_that_cannot_be_replaced(program: Path, work: Path) -> None:
    model, old = prepare(work)
    command = [*AS_NOBODY, "prlimit", "--fsize=1000", shutil.copy(program, work)]
    require("too large" in refusal(*command, model, "-o", old), "it fails for another reason")
    require_contents(old, OLD.encode())


CHECKS: list[named_checks.Check] = [
    an_input_that_cannot_be_mapped_is_read,
    an_error_at_close_fails_the_run,
    only_a_replacement_is_synced,
    a_mount_point_is_overwritten,
    a_replacement_keeps_the_owner,
    the_file_of_another_user_is_overwritten,
    a_full_disk_leaves_a_file_that_cannot_be_replaced,
]

if __name__ == "__main__":
    sys.exit(named_checks.main(__doc__, CHECKS))

from pathlib import Path
from typing import Any, TypeAlias, final

__all__ = ["VERSION", "Module", "command_line", "compare"]

_Array: TypeAlias = tuple[str, bytes]
_Port: TypeAlias = tuple[str | None, str, list[int | None] | None]
_Transformed: TypeAlias = tuple[Module, str, list[str]]

VERSION: str

@final
class Module:
    @staticmethod
    def read(
        name: str, input: bytes | Path, release: int | None, converts_to: int | None
    ) -> Module: ...
    def release(self) -> int: ...
    def signature(self, function: str | None) -> tuple[str, list[_Port], list[_Port]]: ...
    def count_ops(self) -> int: ...
    def report(self) -> str: ...
    def run_passes(
        self, passes: str, fast_math: bool, strict_float: bool, emulate: bool
    ) -> _Transformed: ...
    def for_target(self, name: str, fast_math: bool) -> _Transformed: ...
    def convert(self, release: int) -> _Transformed: ...
    def run(
        self,
        arguments: list[bytes],
        function: str | None,
        names: list[str] | None,
        stops_at_nan: bool,
    ) -> tuple[list[_Array], list[tuple[str, _Array]]]: ...
    def to_bytes(self, format: str) -> bytes: ...
    def save(self, path: Path, format: str | None) -> None: ...

def compare(
    first: Module,
    second: Module,
    arguments: list[bytes] | None,
    function: str | None,
    tolerance: float | None,
) -> dict[str, Any]: ...
def command_line(arguments: list[str]) -> bool: ...

"""Element types, named as in MLIR, and how NumPy holds them."""

from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

NATIVE: dict[str, Any] = {
    "i1": np.bool_,
    "i8": np.int8,
    "i16": np.int16,
    "i32": np.int32,
    "i64": np.int64,
    "ui8": np.uint8,
    "ui16": np.uint16,
    "f16": np.float16,
    "f32": np.float32,
    "f64": np.float64,
}

# The native type that carries each type which a .npy file cannot hold.
CARRIER = {"i4": "i8", "i48": "i64", "bf16": "f32", "f8E4M3FN": "f32", "f8E5M2": "f32"}

FLOAT_FORMATS: dict[str, Any] = {
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "f32": np.float32,
    "f64": np.float64,
    "f8E4M3FN": ml_dtypes.float8_e4m3fn,
    "f8E5M2": ml_dtypes.float8_e5m2,
}

FLOATS = ("f16", "bf16", "f32", "f64")
FP8 = ("f8E4M3FN", "f8E5M2")
INTEGERS = ("i8", "i16", "i32", "i64")


def is_float(element: str) -> bool:
    return element in FLOAT_FORMATS


def float_info(element: str) -> Any:
    return ml_dtypes.finfo(FLOAT_FORMATS[element])


def width(integer: str) -> int:
    return int(integer.lstrip("ui"))


def limits(integer: str) -> tuple[int, int]:
    if integer == "i1" or integer.startswith("u"):
        return 0, 2 ** width(integer) - 1
    half = 1 << (width(integer) - 1)
    # TOSA's i4 is symmetric.
    return -half + (integer == "i4"), half - 1


def hold(values: ArrayLike, element: str) -> Array:
    """Rounds `values` to `element`, and returns them in its native type or carrier."""
    with np.errstate(all="ignore"):
        rounded = np.asarray(values).astype(FLOAT_FORMATS[element]) if is_float(element) else values
        return np.array(rounded, NATIVE[CARRIER.get(element, element)])


def literal(values: Array, element: str) -> str:
    """A number or nested list. Floats are written as bits, so that no parser rounds them."""
    if values.ndim:
        return "[" + ", ".join(literal(np.asarray(row), element) for row in values) + "]"
    if is_float(element):
        return "0x" + values.astype(FLOAT_FORMATS[element]).tobytes()[::-1].hex().upper()
    return str(values).lower()

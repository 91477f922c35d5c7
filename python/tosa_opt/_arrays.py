"""NumPy arrays to and from the `.npy` files in which the native module takes and gives them."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import Error

Array = NDArray[Any]

# The names in ml_dtypes of the floats that NumPy lacks. They travel as float32, which is exact.
NARROW_FLOATS = {
    "bf16": "bfloat16",
    "f8E4M3FN": "float8_e4m3fn",
    "f8E5M2": "float8_e5m2",
    "f8E8M0FNU": "float8_e8m0fnu",
    "f6E2M3FN": "float6_e2m3fn",
    "f6E3M2FN": "float6_e3m2fn",
    "f4E2M1FN": "float4_e2m1fn",
}


def as_array(argument: ArrayLike) -> Array:
    try:
        return np.asarray(argument)
    except (TypeError, ValueError) as error:
        raise Error(f"NumPy cannot make an array of an argument: {error}") from error


def narrow_type_of(array: Array) -> str | None:
    """Its element type, if that is one which does not survive `encode`."""
    return next((ours for ours, name in NARROW_FLOATS.items() if name == array.dtype.name), None)


def encode_arguments(
    arguments: Iterable[ArrayLike] | Mapping[str, ArrayLike],
) -> list[bytes] | list[tuple[str, bytes]]:
    if isinstance(arguments, Mapping):
        return [(str(name), encode(argument)) for name, argument in arguments.items()]
    return [encode(argument) for argument in arguments]


def encode(argument: ArrayLike) -> bytes:
    array = as_array(argument)
    if array.dtype.type.__module__ == "ml_dtypes" and "complex" not in array.dtype.name:
        array = array.astype(np.float32 if "float" in array.dtype.name else np.int8)
    if array.dtype.kind not in "biuf" or array.itemsize > 8:
        raise Error(f"an argument must hold real numbers of up to 64 bits, not {array.dtype}")
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def decode(element_type: str, file: bytes) -> Array:
    array: Array = np.load(io.BytesIO(file))
    if element_type not in NARROW_FLOATS:
        return array
    try:
        import ml_dtypes
    except ImportError:
        return array
    return array.astype(getattr(ml_dtypes, NARROW_FLOATS[element_type], np.float32))

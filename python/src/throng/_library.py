"""The C interface, as capi/throng.h declares it."""

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _errors


class Column(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("values", ctypes.c_void_p), ("count", ctypes.c_size_t))


class Description(ctypes.Structure):
    _fields_ = (("options", ctypes.c_char_p), ("columns", ctypes.POINTER(Column)), ("count", ctypes.c_size_t))


class Table(ctypes.Structure):
    _fields_ = (("values", ctypes.POINTER(ctypes.c_double)), ("rows", ctypes.c_size_t), ("width", ctypes.c_size_t))


class RawView(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_void_p),
        ("y", ctypes.c_void_p),
        ("z", ctypes.c_void_p),
        ("ids", ctypes.c_void_p),
        ("count", ctypes.c_size_t),
        ("origin", ctypes.c_double * 3),
        ("hold", ctypes.c_uint64),
    )


class Interrupted(Exception):
    """A call gave up before it had changed anything."""


Argument = int | float | bytes | None | NDArray[Any] | ctypes.c_uint64 | ctypes.Structure | ctypes.Array[Description]

# The exception for each of the header's codes, from THRONG_INVALID on.
_EXCEPTIONS: tuple[type[Exception], ...] = (
    _errors.InvalidError,
    _errors.NotFoundError,
    _errors.LimitError,
    _errors.NotSetUpError,
    _errors.NotFoundError,
    _errors.ClosedError,
    Interrupted,
    OSError,
    _errors.ThrongError,
)

# ctypes lets go of the GIL for every call into a CDLL.
_library = ctypes.CDLL(str(Path(__file__).with_name("libthrong.so")))
_library.throng_message.restype = ctypes.c_char_p


def message() -> str:
    """Returns this thread's last message."""
    text: bytes = _library.throng_message()
    return text.decode(errors="replace")


def _convert(argument: Argument) -> object:
    if isinstance(argument, np.ndarray):
        return ctypes.c_void_p(argument.ctypes.data)
    if isinstance(argument, ctypes.Structure | ctypes.c_uint64):
        return ctypes.byref(argument)
    if isinstance(argument, float):
        return ctypes.c_double(argument)
    # Every whole number goes in a 64-bit slot, from which an int takes the low half.
    return ctypes.c_int64(argument) if isinstance(argument, int) else argument


def call(name: str, *arguments: Argument) -> None:
    """Calls throng_NAME. Structures and c_uint64s are passed by their addresses, as arrays are."""
    function: Callable[..., int] = getattr(_library, "throng_" + name)
    if code := function(*map(_convert, arguments)):
        raise _EXCEPTIONS[code - 1](message())

"""Checks what the user gives, and turns it into what the library takes."""

import json
import operator
import os
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InvalidError
from ._library import Column, Description

Floats = NDArray[np.float64]
Ids = NDArray[np.int64]
Option: TypeAlias = (
    "int | float | str | os.PathLike[str] | None | NDArray[np.generic] | Sequence[Option] | Mapping[str, Option]"
)


def floats(name: str, given: ArrayLike) -> Floats:
    try:
        return np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError) as cause:
        raise InvalidError(f"{name} is not an array of numbers: {cause}") from None


def points(name: str, given: ArrayLike, count: int | None = None, each: tuple[int, ...] = ()) -> Floats:
    """Returns an (n, *each, 3) array. A missing z is 0, and one item serves for all count."""
    array = floats(name, given)
    if array.size == 0 and not count:
        return np.empty((0, *each, 3))
    items = array[np.newaxis] if array.ndim == len(each) + 1 else array
    if items.shape[1:] not in ((*each, 2), (*each, 3)) or count is not None and len(items) not in (1, count):
        want = ", ".join(map(str, ("n" if count is None else count, *each)))
        raise InvalidError(f"{name} has shape {array.shape}: give ({want}, 3), or ({want}, 2) for z = 0")
    full = np.zeros((len(items) if count is None else count, *each, 3))
    full[..., : items.shape[-1]] = items
    return full


def column(name: str, given: ArrayLike, count: int) -> Floats:
    """Returns count numbers. One number serves for all."""
    array = floats(name, given)
    if array.shape not in ((), (count,)):
        raise InvalidError(f"{name} has shape {array.shape}: give ({count},), or one number for all")
    return np.ascontiguousarray(np.broadcast_to(array, count))


def whole(name: str, given: ArrayLike, width: int = 0) -> Ids:
    """Returns an (n,) array of whole numbers or, with a width, an (n, width) one."""
    each = (width,) if width else ()
    array = floats(name, given)
    if array.size and (array.ndim > len(each) + 1 or array.shape[array.ndim - len(each) :] != each):
        raise InvalidError(f"{name} has shape {array.shape}: give {f'(n, {width})' if width else '(n,)'}")
    if np.asarray(given).dtype == np.bool_ or not np.all((array == np.trunc(array)) & (np.abs(array) <= 2**53)):
        raise InvalidError(f"{name} must hold whole numbers up to 2^53; to pick by a mask, give ids()[mask]")
    return np.ascontiguousarray(array.reshape(-1, *each), dtype=np.int64)


def index(name: str, given: int) -> int:
    """Returns a number that fits in a C int."""
    number = operator.index(given)
    if abs(number) >= 2**31:
        raise InvalidError(f"{name} is {number}: use a smaller number")
    return number


def _plain(value: NDArray[np.generic] | os.PathLike[str]) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value.tolist()


def text(options: Option) -> bytes:
    """Returns options as JSON."""
    try:
        return json.dumps(options, allow_nan=False, default=_plain).encode()
    except (AttributeError, TypeError, ValueError) as cause:
        raise InvalidError(f"options must be finite numbers, text, lists and dicts: {cause}") from None


def describe(options: Mapping[str, Option], columns: Mapping[str, ArrayLike | None]) -> Description:
    """Returns a description that keeps its columns alive. It leaves out those that are None."""
    arrays = {name: np.ascontiguousarray(floats(name, given)) for name, given in columns.items() if given is not None}
    listed = [Column(name.encode(), array.ctypes.data, array.size) for name, array in arrays.items()]
    description = Description(text(options), (Column * len(listed))(*listed), len(listed))
    description.arrays = arrays
    return description

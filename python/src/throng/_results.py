"""What an engine gives back."""

import ctypes
import enum
import weakref
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._arrays import Floats, Ids

Records = NDArray[np.void]


class Status(enum.IntEnum):
    """What a particle is doing. More may be added."""

    MOVING = 0
    ARRIVED = 1
    NO_PATH = 2
    PARTIAL = 3
    WAITING = 4
    CROWDED = 5
    BLOCKED = 6


class Counts(NamedTuple):
    """How many particles have each status. done means that none will move unless something changes."""

    moving: int
    arrived: int
    no_path: int
    partial: int
    waiting: int
    crowded: int
    blocked: int
    locked: int
    unborn: int
    searching: bool
    done: bool


def _layout(fields: str) -> np.dtype[np.void]:
    """Returns a type of record from fields such as "id:i8 position:3f8"."""
    return np.dtype([(name, kind) for name, kind in (field.split(":") for field in fields.split())])


WAYPOINT = _layout("graph:i4 id:i8 position:3f8 cost:f8")
FOUND = _layout("point:i8 id:i8")
TABLES = {
    "states": _layout("id:i8 kind:i4 goal:i4 status:u1 target:i8 path_percent:f8 heading:3f8"),
    "arrivals": _layout("time:f8 id:i8 target:i8 stop:i4"),
    "events": _layout("time:f8 id:i8 checkpoint:i4 lap:i4 split:f8"),
    "standings": _layout("id:i8 finished:? time:f8 lap:i4 passed:i4 distance:f8"),
    "crossings": _layout("time:f8 id:i8 counter:i4 direction:i4 position:3f8"),
    "edge_counts": _layout("graph:i4 from:i8 to:i8 row:i8 entered:i8 load:i4"),
    "waypoints": _layout("graph:i4 id:i8 position:3f8"),
}


def records(table: Floats, layout: np.dtype[np.void]) -> Records:
    """Returns a table's rows as a structured array."""
    rows, first = np.zeros(len(table), layout), 0
    for name in (layout.names or ()) if len(table) else ():
        field = rows[name]
        width = field[0].size
        field[...] = table[:, first : first + width].reshape(field.shape)
        first += width
    return rows


class _Hold:
    """Keeps the engine's columns alive for as long as any array is made from them."""

    def __init__(self, raw: _library.RawView) -> None:
        weakref.finalize(self, _library.call, "release", raw).atexit = False


class View:
    """The engine's own columns, read-only and not copied. A position is origin + (x, y, z)[row].

    Steps update them in place until particles are added, born or removed, or a state is loaded;
    take a new view after those. An old one may then be out of date, but is always safe to read,
    even after the engine is closed.
    """

    x: NDArray[np.float32]
    y: NDArray[np.float32]
    z: NDArray[np.float32]
    ids: Ids
    origin: Floats

    def __init__(self, raw: _library.RawView) -> None:
        hold, self.origin = _Hold(raw), np.array(raw.origin)
        self.origin.flags.writeable = False
        for name, kind in ("x", "f4"), ("y", "f4"), ("z", "f4"), ("ids", "i8"):
            size = raw.count * np.dtype(kind).itemsize
            memory = (ctypes.c_byte * size).from_address(getattr(raw, name)) if size else (ctypes.c_byte * 0)()
            vars(memory)["hold"] = hold
            setattr(self, name, np.frombuffer(memoryview(memory).toreadonly(), kind))

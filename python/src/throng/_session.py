"""An engine's handle, and the ways to call the library with it."""

import ctypes
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _library
from ._arrays import Floats, Option
from ._library import Argument

T = TypeVar("T")

PATIENCE = 0.1
"""The seconds for which the library may keep Python from noticing Ctrl-C."""


class Session:
    def __init__(self, settings: Option) -> None:
        handle = ctypes.c_uint64()
        _library.call("new", _arrays.text(settings), handle)
        self._handle = handle.value
        self._close = weakref.finalize(self, _library.call, "close", self._handle)
        self._close.atexit = False
        # A table is valid only until the next call, so threads must take turns to copy theirs.
        self._turn = threading.RLock()

    def _call(self, name: str, *arguments: Argument) -> None:
        with self._turn:
            _library.call(name, self._handle, *arguments)

    def _interruptibly(self, work: Callable[[], T]) -> T:
        """Runs long work on another thread, since Python notices Ctrl-C only outside the library."""
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(work)
            try:
                while not wait([result], PATIENCE).done:
                    pass
            finally:
                while not result.done():
                    _library.call("interrupt", self._handle)
                    wait([result], PATIENCE / 10)
        return result.result()

    def _long_call(self, name: str, *arguments: Argument) -> None:
        self._interruptibly(lambda: self._call(name, *arguments))

    def _table(self, name: str, *arguments: Argument) -> Floats:
        table = _library.Table()
        with self._turn:
            self._call(name, *arguments, table)
            shape = table.rows, table.width
            return np.ctypeslib.as_array(table.values, shape).copy() if table.values else np.empty(shape)

    def _long_table(self, name: str, *arguments: Argument) -> Floats:
        return self._interruptibly(lambda: self._table(name, *arguments))

    def _find(self, ids: ArrayLike) -> NDArray[np.int64]:
        """Returns the handles of some particles, as signed numbers with the same bits."""
        wanted = _arrays.whole("ids", ids)
        handles = np.empty_like(wanted)
        self._call("find", wanted, len(wanted), handles)
        return handles

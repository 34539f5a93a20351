"""The engine."""

import ctypes
import functools
import os
import warnings
import weakref
from collections.abc import Mapping, Sequence

from numpy.typing import ArrayLike

from . import _arrays, _library
from ._arrays import Option
from ._errors import InvalidError, SceneWarning
from ._graphs import Graph
from ._particles import Particles
from ._reading import Reading
from ._session import PATIENCE

Path = str | os.PathLike[str]


class Snapshot:
    """An engine's state in memory, for rolling back."""

    def __init__(self) -> None:
        self._handle = ctypes.c_uint64()
        weakref.finalize(self, _close_snapshot, self._handle).atexit = False


def _close_snapshot(handle: ctypes.c_uint64) -> None:
    if handle.value:
        _library.call("close_snapshot", handle.value)


class Engine(Reading, Particles):
    """Routes particles and moves them.

    The settings are the fields of the Go API's Settings in snake case, such as seed=3 or
    travel={"speed": 1.4}. Calls release the GIL, and calls from several threads take turns.
    """

    def __init__(self, *graphs: Graph | ArrayLike, **settings: Option) -> None:
        super().__init__(settings)
        if graphs:
            self.set_graphs(*graphs)

    def close(self) -> None:
        """Ends the engine's threads, and frees its memory."""
        self._close()
        self._view = None

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @functools.cached_property
    def _frame_time(self) -> float:
        return float(self._table("read", b"clock")[0, 1])

    def step(self, dt: float | None = None) -> None:
        """Finds routes, and moves every particle on by dt seconds: by default, a frame of the scene.

        After Ctrl-C, time says whether the step was taken. If not, the next goes on with its work.
        """
        if dt is None and not (dt := self._frame_time):
            raise InvalidError("this engine has no scene, and so no frame time: give dt")
        # Most steps are over too soon to be worth another thread.
        try:
            self._call("step", float(dt), PATIENCE)
            return
        except _library.Interrupted:
            pass
        self._long_call("step", float(dt), 0.0)

    def update(self) -> None:
        """Finds routes, and moves nothing."""
        self._long_call("update")

    def configure(self, **settings: Option) -> None:
        """Changes some settings, and leaves the others. avoidance=None turns that off."""
        self._long_call("configure", _arrays.text(settings))

    def set_graphs(self, *graphs: Graph | ArrayLike) -> None:
        """Replaces the graphs. An array stands for a Graph of those points."""
        described = [(g if isinstance(g, Graph) else Graph(g))._description for g in graphs]
        self._long_call("set_graphs", (_library.Description * len(graphs))(*described), len(graphs))

    def move_waypoints(self, points: ArrayLike, graph: int = 0) -> None:
        """Gives new positions to all the waypoints of a graph that has carry=True."""
        at = _arrays.points("points", points)
        self._long_call("move_waypoints", _arrays.index("graph", graph), at, len(at))

    def set_goal(
        self,
        targets: ArrayLike = (),
        *,
        goal: int = 0,
        mode: str = "closest",
        lines: ArrayLike = (),
        follow: ArrayLike = (),
        ids: ArrayLike = (),
        radii: ArrayLike | None = None,
        go_nearest: bool = False,
        remove_on_arrival: bool = False,
        safe_distance: float = 0,
    ) -> None:
        """Replaces a goal, or adds the next.

        The mode is "closest", "random", "position", "course", "stops" or "flee". The targets are
        points, (n, 2, 3) lines, or the ids of particles to follow.
        """
        at, ends = _arrays.points("targets", targets), _arrays.points("lines", lines, each=(2,))
        followed = _arrays.whole("follow", follow)
        widths = None if radii is None else _arrays.column("radii", radii, len(at) + len(ends) + len(followed))
        described = _arrays.describe(
            dict(mode=mode, go_nearest=go_nearest, remove_on_arrival=remove_on_arrival, safe_distance=safe_distance),
            {"targets": at, "lines": ends, "follow": followed, "ids": _arrays.whole("ids", ids), "radii": widths},
        )
        self._call("set_goal", _arrays.index("goal", goal), described)

    def set_course(self, **course: Option) -> None:
        """Begins a race, from a file or checkpoints=[{"position": ..., "radius": ...}]; with neither, ends it."""
        self._call("set_course", _arrays.text(course) if course else None)

    def set_counters(self, counters: Mapping[str, ArrayLike]) -> None:
        """Replaces the lines at which crossings are counted, by name."""
        lines = {name: _arrays.points(name, line, 2) for name, line in counters.items()}
        self._call("set_counters", _arrays.text([{"name": name, "line": line} for name, line in lines.items()]))

    def _walls(self, name: str, walls: ArrayLike) -> None:
        ends = _arrays.points("walls", walls, each=(2,))
        self._call(name, ends, len(ends))

    def set_walls(self, walls: ArrayLike) -> None:
        """Replaces the walls by an (n, 2, 3) array of their ends."""
        self._walls("set_walls", walls)

    def add_walls(self, walls: ArrayLike) -> None:
        """Adds walls."""
        self._walls("add_walls", walls)

    def remove_walls(self, walls: ArrayLike) -> None:
        """Takes away walls, given by their exact ends."""
        self._walls("remove_walls", walls)

    def set_edges_open(self, edges: ArrayLike, open: bool, graph: int = 0) -> None:
        """Closes or opens the edges between (n, 2) waypoint ids, both ways."""
        pairs = _arrays.whole("edges", edges, 2)
        self._call("set_edges_open", _arrays.index("graph", graph), pairs, len(pairs), int(bool(open)))

    def set_waypoints_open(self, ids: ArrayLike, open: bool, graph: int = 0) -> None:
        """Closes or opens waypoints."""
        which = _arrays.whole("ids", ids)
        self._call("set_waypoints_open", _arrays.index("graph", graph), which, len(which), int(bool(open)))

    def set_edge_penalties(self, edges: ArrayLike, costs: ArrayLike, graph: int = 0) -> None:
        """Replaces the extra cost of going from the first to the second of (n, 2) waypoint ids."""
        pairs = _arrays.whole("edges", edges, 2)
        values = _arrays.column("costs", costs, len(pairs))
        self._call("set_edge_penalties", _arrays.index("graph", graph), pairs, len(pairs), values)

    def set_waypoint_penalties(self, ids: ArrayLike, costs: ArrayLike, graph: int = 0) -> None:
        """Replaces the extra cost of entering waypoints."""
        which = _arrays.whole("ids", ids)
        values = _arrays.column("costs", costs, len(which))
        self._call("set_waypoint_penalties", _arrays.index("graph", graph), which, len(which), values)

    def save(self, path: Path) -> None:
        """Writes the whole state to a file."""
        self._long_call("save", os.fsencode(path))

    def load(self, path: Path) -> None:
        """Goes on from a saved state. That of a scene needs an engine from the same scene."""
        self._long_call("load", os.fsencode(path))

    def snapshot(self, into: Snapshot | None = None) -> Snapshot:
        """Returns the state, in the memory of an old snapshot if one is given."""
        snapshot = into or Snapshot()
        self._call("take_snapshot", snapshot._handle)
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Rolls back to a snapshot of this engine."""
        self._call("restore", snapshot._handle.value)


def load(path: Path, set: Sequence[str] = (), *, workers: int = 0, kernel: str = "auto") -> Engine:
    """Returns an engine at frame 0 of a scene file. set changes keys, as --set does: ["travel.speed=2"]."""
    engine = Engine(workers=workers, kernel=kernel)

    def read() -> str:
        engine._call("load_scene", os.fsencode(path), _arrays.text(set))
        return _library.message()

    for warning in engine._interruptibly(read).splitlines():
        warnings.warn(warning, SceneWarning, stacklevel=2)
    return engine

"""The methods of an engine that change nothing."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _library, _results
from ._arrays import Floats, Ids
from ._results import Counts, Records, View
from ._session import Session


class Reading(Session):
    _view: tuple[bytes, View] | None = None
    """The last view, and where its columns are. It holds them, so no others can have those addresses."""

    def __len__(self) -> int:
        return len(self.view().ids)

    @property
    def time(self) -> float:
        """The seconds that have been stepped."""
        return float(self._table("read", b"clock")[0, 0])

    def view(self) -> View:
        """Returns the positions and ids without a copy."""
        raw = _library.RawView()
        with self._turn:
            self._call("positions", raw)
            place = bytes(raw)[: _library.RawView.hold.offset]
            if self._view and self._view[0] == place:
                _library.call("release", raw)
            else:
                self._view = place, View(raw)
            return self._view[1]

    def positions(self) -> Floats:
        """Returns an (n, 3) array, by row. Rows change when particles are added, born or removed."""
        with self._turn:
            view = self.view()
            xyz: Floats = np.column_stack([view.x, view.y, view.z]) + view.origin
            return xyz

    def ids(self) -> Ids:
        """Returns each row's id."""
        with self._turn:
            return self.view().ids.copy()

    def velocities(self) -> Floats:
        """Returns an (n, 3) array, by row."""
        return self._table("read", b"velocities").reshape(-1, 3)

    def statuses(self) -> NDArray[np.uint8]:
        """Returns each row's Status."""
        return self._table("read", b"statuses").ravel().astype(np.uint8)

    def counts(self) -> Counts:
        """Counts the particles by status."""
        row = self._table("read", b"counts")[0]
        return Counts._make([*map(int, row[:9]), *map(bool, row[9:11])])

    def _records(self, name: str) -> Records:
        return _results.records(self._table("read", name.encode()), _results.TABLES[name])

    def states(self) -> Records:
        """Returns id, kind, goal, status, target, path_percent and heading, by row."""
        return self._records("states")

    def arrivals(self) -> Records:
        """Returns the last step's arrivals: time, id, target and stop."""
        return self._records("arrivals")

    def events(self) -> Records:
        """Returns the checkpoints passed in the last step: time, id, checkpoint, lap and split."""
        return self._records("events")

    def standings(self) -> Records:
        """Returns the race, leader first: id, finished, time, lap, passed and distance."""
        return self._records("standings")

    def crossings(self) -> Records:
        """Returns the counters crossed in the last step: time, id, counter, direction and position."""
        return self._records("crossings")

    def edge_counts(self) -> Records:
        """Returns graph, from, to, row, entered and load for each edge, if count_edges is set."""
        return self._records("edge_counts")

    def waypoints(self) -> Records:
        """Returns graph, id and position for every waypoint."""
        return self._records("waypoints")

    def route(self, id: int) -> Ids:
        """Returns the ids of the waypoints that a particle has still to pass."""
        return self._table("route", self._find([id]).item()).ravel().astype(np.int64)

    def path(self, id: int) -> Floats:
        """Returns the points from a particle to the end of its route."""
        return self._table("path", self._find([id]).item()).reshape(-1, 3)

    def costs(self, starts: ArrayLike, ends: ArrayLike, kind: int = 0) -> Floats:
        """Returns the cost from each start to its end: inf where there is no route."""
        first, second = _pairs(starts, ends)
        return self._long_table("costs", _arrays.index("kind", kind), first, second, len(first)).ravel()

    def cost_matrix(self, starts: ArrayLike, ends: ArrayLike, kind: int = 0) -> Floats:
        """Returns the cost from every start, by row, to every end."""
        first, second = _arrays.points("starts", starts), _arrays.points("ends", ends)
        table = self._long_table("cost_matrix", _arrays.index("kind", kind), first, len(first), second, len(second))
        return table.reshape(len(first), len(second))

    def find_route(self, start: ArrayLike, end: ArrayLike, kind: int = 0) -> Records:
        """Returns the waypoints of the cheapest route: graph, id, position, and the whole route's cost.

        A straightened route has only those that it bends at, which may be none: costs tells it from no route.
        """
        ends = _arrays.points("start", start, 1), _arrays.points("end", end, 1)
        return _results.records(self._long_table("find_route", _arrays.index("kind", kind), *ends), _results.WAYPOINT)

    def reachable(self, start: ArrayLike, limit: float, kind: int = 0) -> Records:
        """Returns the waypoints within a cost: graph, id, position and cost."""
        at = _arrays.points("start", start, 1)
        table = self._long_table("reachable", _arrays.index("kind", kind), at, float(limit))
        return _results.records(table, _results.WAYPOINT)

    def nearest_waypoints(self, points: ArrayLike, kind: int = 0) -> Records:
        """Returns the nearest usable waypoints: graph (-1 if none), id, position, and the distance as cost."""
        at = _arrays.points("points", points)
        table = self._table("nearest_waypoints", _arrays.index("kind", kind), at, len(at))
        return _results.records(table, _results.WAYPOINT)

    def within(self, points: ArrayLike, radius: float) -> Records:
        """Returns the particles within a radius of some points: the point's row, and the id."""
        at = _arrays.points("points", points)
        return _results.records(self._table("within", at, len(at), float(radius)), _results.FOUND)

    def nearest(self, points: ArrayLike, k: int = 1) -> Records:
        """Returns the k particles nearest each point, nearest first: the point's row, and the id."""
        at = _arrays.points("points", points)
        return _results.records(self._table("nearest", at, len(at), _arrays.index("k", k)), _results.FOUND)

    def line_of_sight(self, starts: ArrayLike, ends: ArrayLike) -> NDArray[np.bool_]:
        """Returns whether no wall stands between each start and its end."""
        first, second = _pairs(starts, ends)
        return self._table("line_of_sight", first, second, len(first)).ravel().astype(np.bool_)


def _pairs(starts: ArrayLike, ends: ArrayLike) -> tuple[Floats, Floats]:
    """Returns as many starts as ends. One of either serves for all."""
    first, second = _arrays.points("starts", starts), _arrays.points("ends", ends)
    count = len(second) if len(first) == 1 else len(first)
    return _arrays.points("starts", starts, count), _arrays.points("ends", ends, count)

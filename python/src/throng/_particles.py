"""The methods of an engine that add, change and remove particles.

Particles are named by their ids. A value may be one for each, or one for all.
"""

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._arrays import Ids
from ._library import Argument
from ._session import Session


class Particles(Session):
    def add(
        self,
        positions: ArrayLike,
        *,
        ids: ArrayLike | None = None,
        kinds: ArrayLike | None = None,
        goals: ArrayLike | None = None,
        targets: ArrayLike | None = None,
        births: ArrayLike | None = None,
        starts: ArrayLike | None = None,
        speed_scales: ArrayLike | None = None,
        radii: ArrayLike | None = None,
        locked: ArrayLike | None = None,
    ) -> Ids:
        """Adds particles, and returns their ids. A target with a NaN is none."""
        at = _arrays.points("positions", positions)
        given = {"ids": ids, "kinds": kinds, "goals": goals, "births": births, "starts": starts}
        given |= {"speed_scales": speed_scales, "radii": radii, "locked": locked}
        columns = {name: _arrays.column(name, values, len(at)) for name, values in given.items() if values is not None}
        if targets is not None:
            own = _arrays.points("targets", targets, len(at))
            missing = np.isnan(own).any(axis=1)
            own[missing] = 0
            columns |= {"targets": own, "has_targets": 1.0 - missing}
        added = np.empty(len(at), np.int64)
        self._call("add", _arrays.describe({}, {"positions": at, **columns}), None, added)
        return added

    def _edit(self, name: str, ids: ArrayLike, *more: Argument) -> None:
        handles = self._find(ids)
        self._call(name, handles, len(handles), *more)

    def remove(self, ids: ArrayLike) -> None:
        """Takes particles out. The rows of others may change."""
        self._edit("remove", ids)

    def push(self, ids: ArrayLike, offsets: ArrayLike) -> None:
        """Shifts particles, which keep their routes."""
        self._edit("push", ids, _arrays.points("offsets", offsets, np.size(ids)))

    def teleport(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Puts particles somewhere else, to be routed as if they were new."""
        self._edit("teleport", ids, _arrays.points("positions", positions, np.size(ids)))

    def retarget(self, ids: ArrayLike, targets: ArrayLike) -> None:
        """Gives particles targets of their own, which count in a goal of mode "position"."""
        self._edit("retarget", ids, _arrays.points("targets", targets, np.size(ids)))

    def clear_targets(self, ids: ArrayLike) -> None:
        """Takes away particles' own targets, so that their goal's counts."""
        self._edit("clear_targets", ids)

    def assign_goal(self, ids: ArrayLike, goal: int) -> None:
        """Sends particles to a goal."""
        self._edit("assign_goal", ids, _arrays.index("goal", goal))

    def assign_kind(self, ids: ArrayLike, kind: int) -> None:
        """Makes particles of a kind."""
        self._edit("assign_kind", ids, _arrays.index("kind", kind))

    def set_speed_scales(self, ids: ArrayLike, scales: ArrayLike) -> None:
        """Sets the numbers that multiply the common speed."""
        self._edit("set_speed_scales", ids, _arrays.column("scales", scales, np.size(ids)))

    def set_locked(self, ids: ArrayLike, locked: bool = True) -> None:
        """Holds particles still, or lets them go."""
        self._edit("set_locked", ids, int(bool(locked)))

    def clear_reached(self, ids: ArrayLike) -> None:
        """Makes travellers again of particles that have stopped in a crowd."""
        self._edit("clear_reached", ids)

    def recover(self, ids: ArrayLike) -> None:
        """Puts racers back at the last checkpoint that each passed."""
        self._edit("recover", ids)

    def set_stops(
        self,
        ids: ArrayLike,
        positions: ArrayLike = (0, 0),
        *,
        goals: ArrayLike = -1,
        dwell: ArrayLike = 0,
        leave: ArrayLike = 0,
    ) -> None:
        """Replaces what is left of itineraries. There is a row for each stop, so an id may come again.

        A stop is at its position or, if its goal is not -1, at that goal's closest target.
        """
        count = np.size(ids)
        given = {"goals": goals, "dwell": dwell, "leave": leave}
        rest = [_arrays.column(name, values, count) for name, values in given.items()]
        self._edit("set_stops", ids, np.column_stack([_arrays.points("positions", positions, count), *rest]))

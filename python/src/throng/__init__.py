"""Throng routes millions of particles along shortest paths through waypoints.

    with throng.load("city.toml") as sim:
        sim.step(1 / 30)
        xyz = sim.positions()
"""

from ._errors import ClosedError, InvalidError, LimitError, NotFoundError, NotSetUpError, SceneWarning, ThrongError
from ._graphs import Floor, Graph
from ._results import Counts, Status, View
from .engine import Engine, Snapshot, load

__all__ = [
    "ClosedError",
    "Counts",
    "Engine",
    "Floor",
    "Graph",
    "InvalidError",
    "LimitError",
    "NotFoundError",
    "NotSetUpError",
    "SceneWarning",
    "Snapshot",
    "Status",
    "ThrongError",
    "View",
    "load",
]

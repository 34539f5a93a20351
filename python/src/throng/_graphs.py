"""What an engine routes on."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._arrays import Option


class Graph:
    """Waypoints, and how to join them.

    points is (n, 3) or (n, 2). edges is (m, 2), and faces (k, 3), in waypoint ids, which are the rows
    unless ids are given. With neither edges nor a connect_radius, the radius is found for you.
    The options are name, connect_radius, max_neighbours, cost_channel, carry and the other
    fields of the Go API's Graph.
    """

    def __init__(
        self,
        points: ArrayLike,
        edges: ArrayLike | None = None,
        *,
        one_way: ArrayLike = False,
        ids: ArrayLike | None = None,
        faces: ArrayLike | None = None,
        channels: Mapping[str, ArrayLike] | None = None,
        edge_channels: Mapping[str, ArrayLike] | None = None,
        **options: Option,
    ) -> None:
        at = _arrays.points("points", points)
        pairs = _arrays.whole("edges", () if edges is None else edges, 2)
        columns: dict[str, ArrayLike | None] = {
            "points": at,
            "ids": None if ids is None else _arrays.whole("ids", ids),
            "faces": None if faces is None else _arrays.whole("faces", faces, 3),
        }
        if edges is not None:
            columns["edges"] = np.column_stack([pairs, _arrays.column("one_way", one_way, len(pairs))])
        for group, given, count in ("channels", channels, len(at)), ("edge_channels", edge_channels, len(pairs)):
            for name, values in (given or {}).items():
                columns[f"{group}.{name}"] = _arrays.column(name, values, count)
        self._description = _arrays.describe(options, columns)


class Floor(Graph):
    """Walkable ground, from which Throng makes the waypoints. Its rim is a wall.

    Give an outline and its holes, each (n, 2) or (n, 3); or, with faces, the vertices of a mesh.
    The options are name, spacing and step. Set path={"straighten": True} on the engine for
    paths at any angle.
    """

    def __init__(
        self, outline: ArrayLike, holes: Sequence[ArrayLike] = (), *, faces: ArrayLike | None = None, **options: Option
    ) -> None:
        rings = [_arrays.points("outline", outline), *(_arrays.points("a hole", hole) for hole in holes)]
        if faces is None:
            self._description = _arrays.describe({**options, "polygons": [rings]}, {})
        else:
            mesh = {"points": rings[0], "faces": _arrays.whole("faces", faces, 3)}
            self._description = _arrays.describe({**options, "floor": True}, mesh)

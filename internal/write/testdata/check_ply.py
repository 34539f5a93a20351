"""Checks the PLY files that readers_test.go wrote to the given folder."""
import os
import sys

import meshio
from numpy.testing import assert_allclose

os.chdir(sys.argv[1])

for name, origin, tolerance in [
    ("sampled.ply", (323000, 5400000.1), 1e-6),
    ("far.03.ply", (323000, 5400000.1), 1e-6),
    ("near.03.ply", (10, 20), 4e-6),
]:
    mesh = meshio.read(name)
    assert_allclose(mesh.points[-1], [origin[0] + 3.1, origin[1] + 0.001, -2], rtol=0, atol=tolerance)
    for channel, values in {
        "frame": [3, 3], "id": [3, 2**53 - 1], "vx": [0, 1.5], "path_z": [0, -2], "path_percent": [100, 12.5],
        "arrived": [1, 0], "status": [1, 0], "my_name": [0, 1], "x_2": [0.1, 1e300], "heading_x": [1, -1],
        "orient_z": [0, 1], "orient_w": [1, 0], "target": [5, -1],
    }.items():
        assert mesh.point_data[channel][-2:].tolist() == values, (name, channel)

assert meshio.read("sampled.ply").point_data["frame"].tolist() == [1, 1, 3, 3]
assert meshio.read("near.03.ply").points.itemsize == 4
assert meshio.read("crowd.ply").point_data["id"].tolist() == list(range(9000))
assert len(meshio.read("empty.ply").points) == 0

chosen = meshio.read("chosen.03.ply")
assert list(chosen.points[0]) == [10, 20, 0] and not chosen.point_data

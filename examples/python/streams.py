"""Routes a crowd round a pond to two exits, and draws where it is and when it arrives."""

import sys

import matplotlib.pyplot as plt
import numpy as np

import throng

random = np.random.default_rng(1)
points = random.uniform(0, 100, (6000, 2))
points = points[np.linalg.norm(points - [55, 50], axis=1) > 22]

with throng.Engine(throng.Graph(points, connect_radius=4), travel={"speed": 5, "speed_var": 30}) as sim:
    sim.set_goal([[100, 35], [100, 70]])
    sim.add(random.uniform([0, 0], [30, 100], (20_000, 2)))
    sim.step(8)
    xyz, targets = sim.positions(), sim.states()["target"]
    sim.step(60)
    times = sim.arrivals()["time"]

figure, (ground, curve) = plt.subplots(1, 2, figsize=(9, 4), layout="tight")
ground.scatter(*points.T, s=1, color="lightgrey")
ground.scatter(xyz[:, 0], xyz[:, 1], s=1, c=targets, cmap="coolwarm")
ground.set(aspect="equal", title="After 8 seconds, by exit")
curve.hist(times, bins=60)
curve.set(xlabel="seconds", title="Arrivals")
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "streams.png", dpi=90)

import gc
import os
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import throng

LINE = [[0, 0], [10, 0], [10, 10]]


def grid(side):
    return throng.Graph(np.argwhere(np.ones((side, side))), connect_radius=1.1)


@pytest.fixture
def sim():
    with throng.Engine(LINE, travel={"speed": 5}) as engine:
        engine.set_goal([10, 12])
        yield engine


def test_particles_arrive_on_time(sim):
    ids = sim.add([[0, 0], [10, 0]], ids=[7, 3])
    sim.step(1)
    np.testing.assert_allclose(sim.positions(), [[5, 0, 0], [10, 5, 0]], atol=1e-5)
    np.testing.assert_allclose(sim.velocities(), [[5, 0, 0], [0, 5, 0]], atol=1e-5)
    assert ids.tolist() == sim.ids().tolist() == [7, 3]
    assert sim.route(7).tolist() == [0, 1, 2] and sim.path(3)[-1].tolist() == [10, 12, 0]
    sim.step(9)
    assert sim.arrivals()["id"].tolist() == [3, 7]
    np.testing.assert_allclose(sim.arrivals()["time"], [2.4, 4.4], atol=1e-5)
    assert sim.counts().done and sim.time == 10 and (sim.statuses() == throng.Status.ARRIVED).all()
    assert sim.states()["path_percent"].tolist() == [100, 100]


def test_edits_by_id(sim):
    sim.set_goal(goal=1, mode="position")
    ids = sim.add(np.zeros((4, 2), np.float32), goals=1, targets=[[10, 0], [np.nan, 0], [10, 0], [10, 0]])
    sim.retarget(ids[2], (10, 10))
    sim.set_locked([3])
    sim.step(9)
    assert sim.positions()[:, :2].tolist() == [[10, 0], [0, 0], [10, 10], [0, 0]]
    sim.assign_goal(1, 0)
    sim.set_speed_scales(1, 0.2)
    sim.teleport(0, (10, 10))
    sim.remove([3])
    sim.step(1)
    np.testing.assert_allclose(sim.positions()[:, :2], [[10, 5], [1, 0], [10, 10]], atol=1e-5)


def test_queries_heed_doors_walls_and_penalties():
    with throng.Engine(grid(3), avoidance={}) as sim:
        assert sim.cost_matrix([[0, 0], [1, 1]], [[2, 2], [0, 1], [0, 0]]).tolist() == [[4, 1, 0], [2, 1, 2]]
        sim.add_walls([[0.5, -1], [0.5, 1.5]])
        assert sim.line_of_sight([0, 0], [[1, 0], [0, 2]]).tolist() == [False, True]
        sim.set_waypoint_penalties([1], 0.5)
        assert sim.costs([0, 0], [1, 0]).tolist() == [5.5]
        assert sim.find_route([0, 0], [1, 0])["id"].tolist() == [0, 1, 2, 5, 4, 3]
        sim.set_edges_open([2, 5], False)
        assert sim.costs([0, 0], [1, 0]).tolist() == [np.inf]
        assert sorted(sim.reachable([0, 0], 9)["id"]) == [0, 1, 2]
        assert sim.nearest_waypoints([[2.2, 1.9]])["position"].tolist() == [[2, 2, 0]]
        sim.add([[0, 0], [2, 2]])
        assert sim.nearest([[2, 1]], k=2)["id"].tolist() == [1, 0] and sim.within([[2, 1]], 1.5)["id"].tolist() == [1]


def test_choices_have_the_words_of_a_scene(sim):
    sim.configure(path={"attach": "edge"})
    assert sim.costs([2, 1], [7, 0]) == pytest.approx([5])


def test_pedestrians_leave_a_floor_past_a_counter():
    floor = throng.Floor([[0, 0], [12, 0], [12, 6], [0, 6]], [[[5, 2], [7, 2], [7, 4], [5, 4]]])
    with throng.Engine(floor, avoidance={"model": "pedestrian"}, path={"move_to_path": "walk"}) as sim:
        sim.set_goal(lines=[[11, 0.5], [11, 5.5]], remove_on_arrival=True)
        sim.set_counters({"door": [[9, 0], [9, 6]]})
        sim.add([[1, 1], [1, 3], [1, 5]])
        crossed = []
        for _ in range(300):
            sim.step(0.1)
            crossed += sim.crossings()["id"].tolist()
        assert sorted(crossed) == [0, 1, 2] and len(sim) == 0 and sim.positions().shape == (0, 3)


def test_stops_counts_and_a_course(sim):
    sim.configure(count_edges=True)
    sim.set_goal(goal=1, mode="stops")
    sim.set_course(checkpoints=[{"position": [5, 0], "radius": 1}, {"position": [10, 5], "radius": 1}])
    sim.add([0, 0], goals=1)
    sim.set_stops([0, 0], [[10, 0], [10, 10]], dwell=[3, 0])
    sim.step(8)
    np.testing.assert_allclose(sim.arrivals()["time"], [2, 7], atol=1e-4)
    assert sim.events()["checkpoint"].tolist() == [0, 1] and sim.standings()["finished"].all()
    assert sim.edge_counts()["entered"].sum() == 2


def test_saving_and_rolling_back(sim, tmp_path):
    sim.add([[0, 0], [10, 0]])
    sim.step(0.3)
    sim.save(tmp_path / "state")
    snapshot = sim.snapshot()
    sim.step(0.7)
    want = sim.positions()
    sim.restore(snapshot)
    with throng.Engine() as other:
        other.load(tmp_path / "state")
        for engine in sim, other:
            engine.step(0.7)
            assert (engine.positions() == want).all()


def test_a_scene_makes_its_changes_and_warns(tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text(
        "fps = 2\n[graph]\npoints = [[0, 0], [4, 0]]\n[particles]\npoints = [[0, 0]]\n"
        "[target]\nposition = [4, 0]\nsafe_distance = 1\n[[target.change]]\nframe = 1\nposition = [0, 0]\n"
    )
    with pytest.warns(throng.SceneWarning, match="safe_distance"):
        sim = throng.load(scene, set=["travel.speed=2"])
    sim.step()
    assert sim.positions()[0, 0] == 1
    sim.save(tmp_path / "state")
    for _ in range(2):
        sim.step(0.5)
        assert sim.positions()[0, 0] == 0 and sim.time == 1
        sim.load(tmp_path / "state")
    with pytest.raises(throng.InvalidError, match="step by 0.5"):
        sim.step(0.1)


def test_a_view_follows_steps_and_never_dangles(sim):
    sim.add(np.zeros((1000, 2)))
    x = sim.view().x[::2]
    sim.step(1)
    assert not x.flags.writeable and x[0] == pytest.approx(5)
    sim.add(np.zeros((300_000, 2)))
    sim.close()
    for _ in range(3):  # these give the old memory every chance to be used again
        gc.collect()
        with throng.Engine() as other:
            other.add(np.ones((300_000, 2)))
    assert x == pytest.approx(5)
    with pytest.raises(throng.ClosedError):
        sim.step(1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda s: s.add(np.zeros((5, 4))), throng.InvalidError, r"positions has shape \(5, 4\)"),
        (lambda s: s.add([[0, 0]], speed_scales=[1, 2]), throng.InvalidError, r"speed_scales has shape \(2,\)"),
        (lambda s: s.add([[0, np.nan]]), throng.InvalidError, "finite"),
        (lambda s: s.add([[0, 0]], ids=[1.5]), throng.InvalidError, "whole number"),
        (lambda s: s.remove([True]), throng.InvalidError, "mask"),
        (lambda s: s.remove(99), throng.NotFoundError, "no particle with id 99"),
        (lambda s: s.configure(travel={"sped": 1}), throng.InvalidError, "travel.sped.*speed"),
        (lambda s: s.set_goal(mode="near"), throng.InvalidError, "closest"),
        (lambda s: s.costs([0, 0], [1, 1], kind=4), throng.NotFoundError, "kind 4"),
        (lambda s: s.recover([]), throng.NotSetUpError, "course"),
        (lambda s: s.load("absent.state"), OSError, "absent.state"),
        (lambda s: s.set_course(file=Path("absent.json")), OSError, "absent.json"),
        (lambda s: s.step(), throng.InvalidError, "give dt"),
    ],
)
def test_errors_name_the_cause(sim, call, error, words):
    with pytest.raises(error, match=words):
        call(sim)


def test_ctrl_c_stops_a_long_step_and_leaves_the_engine_usable():
    random = np.random.default_rng(1)
    with throng.Engine(grid(300), route_index="off") as sim:
        sim.set_goal(mode="position")
        ids = sim.add(random.uniform(0, 299, (300_000, 2)), targets=random.uniform(0, 299, (300_000, 2)))
        # The timer's thread runs only if the step lets go of the GIL.
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            sim.step(1)
            time.sleep(5)
        assert sim.time == 0
        sim.remove(ids[1:])
        sim.step(1)
        assert sim.time == 1

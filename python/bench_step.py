"""Checks that a scene ends in the same state from Python as in `bench`, and times the two in turns.

    python python/bench_step.py BENCH SCENE FRAMES TURNS

It prints JSON: the seconds of a median step, with the view, in each one's best turn.
"""

import json
import statistics
import subprocess
import sys
import time

import numpy as np

import throng


def checksum(sim: throng.Engine) -> str:
    """Returns what bench prints: the CRC-64/XZ of each row's id, status and position."""
    view = sim.view()
    rows = np.rec.fromarrays([view.ids, sim.statuses(), view.x, view.y, view.z], formats="<i8,u1,<f4,<f4,<f4")
    table = []
    for byte in range(256):
        for _ in range(8):
            byte = byte >> 1 ^ 0xC96C5795D7870F42 * (byte & 1)
        table.append(byte)
    crc = 2**64 - 1
    for byte in rows.tobytes():
        crc = table[(crc ^ byte) & 255] ^ crc >> 8
    return f"{crc ^ 2**64 - 1:016x}"


def main(bench: str, scene: str, frames: int, turns: int) -> None:
    python, go = [], []
    for turn in range(turns):
        report = json.loads(subprocess.check_output([bench, "--scene", scene, "--frames", str(frames), "--json"]))
        go.append(report["frame_p50_ms"] / 1000)
        with throng.load(scene) as sim:
            times = []
            for _ in range(frames):
                start = time.perf_counter()
                sim.step()
                sim.view()
                times.append(time.perf_counter() - start)
            python.append(statistics.median(times))
            if turn == 0 and checksum(sim) != report["checksum"]:
                sys.exit("The checksums differ.")
    print(json.dumps({"python": min(python), "go": min(go)}))


main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))

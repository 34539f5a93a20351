"""Times the steps of a scene from Python, with the view, in turns with `bench`, and compares their checksums.

    python python/bench_step.py BENCH SCENE FRAMES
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


def main(bench: str, scene: str, frames: int, turns: int = 15) -> None:
    ratios = []
    for turn in range(turns):
        report = json.loads(subprocess.check_output([bench, "--scene", scene, "--frames", str(frames), "--json"]))
        with throng.load(scene) as sim:
            times = []
            for _ in range(frames):
                start = time.perf_counter()
                sim.step()
                sim.view()
                times.append(time.perf_counter() - start)
            ratios.append(1000 * statistics.median(times) / report["frame_p50_ms"])
            if turn == 0 and checksum(sim) != report["checksum"]:
                sys.exit("The checksums differ.")
    print(f"The checksums agree. A step takes {statistics.median(ratios):.2f} times Go's", np.round(ratios, 2))


main(sys.argv[1], sys.argv[2], int(sys.argv[3]))

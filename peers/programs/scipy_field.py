"""Times SciPy's Dijkstra from all the seeds at once.

    python3 scipy_field.py ARCS POINTS SEEDS OUT

The files and what it prints are as for boost.cpp. Reading and building the graph are not timed.
"""

import json
import os
import sys
import time

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

ARC = np.dtype([("from", "<u4"), ("to", "<u4"), ("weight", "<f4")])
POINT_BYTES = 24


def reversed_graph(arcs: np.ndarray, nodes: int) -> csr_matrix:
    """Returns the graph in the types that SciPy searches, so that the search converts nothing."""
    # Building from coordinates would add up the weights of repeated arcs.
    arcs = arcs[np.argsort(arcs["to"], kind="stable")]
    first = np.searchsorted(arcs["to"], np.arange(nodes + 1))
    columns = (arcs["weight"].astype(np.float64), arcs["from"].astype(np.int32), first.astype(np.int32))
    return csr_matrix(columns, shape=(nodes, nodes))


def main(arcs_path: str, points_path: str, seeds_path: str, out_path: str) -> None:
    graph = reversed_graph(np.fromfile(arcs_path, ARC), os.path.getsize(points_path) // POINT_BYTES)
    seeds = np.unique(np.fromfile(seeds_path, "<u4")).astype(np.int32)
    start = time.perf_counter()
    costs, _, _ = dijkstra(graph, indices=seeds, min_only=True, return_predecessors=True)
    print(json.dumps({"time": time.perf_counter() - start}))
    costs.astype("<f4").tofile(out_path)


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit("usage: scipy_field.py ARCS POINTS SEEDS OUT")
    main(*sys.argv[1:])

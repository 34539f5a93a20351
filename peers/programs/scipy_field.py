"""Times SciPy's Dijkstra on a graph that the harness wrote.

    python3 scipy_field.py GRAPH OUT

GRAPH is described in boost.cpp. OUT gets a little-endian float64 for each node:
its cost to the nearest seed, or infinity. It prints "field SECONDS", the best of
three solves. Reading and building the graph are not timed.
"""

import sys
import timeit

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

ARC = np.dtype([("from", "<u4"), ("to", "<u4"), ("weight", "<f4")])
POINT_BYTES = 24


def read(path: str) -> tuple[csr_matrix, np.ndarray]:
    """Returns the reversed graph, in the form that SciPy searches, and the seeds."""
    with open(path, "rb") as file:
        nodes, arc_count, seed_count = np.fromfile(file, "<u4", 3).tolist()
        arcs = np.fromfile(file, ARC, arc_count, offset=nodes * POINT_BYTES)
        seeds = np.fromfile(file, "<u4", seed_count)
    # Building from coordinates would add up the weights of repeated arcs.
    arcs = arcs[np.argsort(arcs["to"], kind="stable")]
    first = np.searchsorted(arcs["to"], np.arange(nodes + 1))
    columns = (arcs["weight"].astype(np.float64), arcs["from"].astype(np.int32), first.astype(np.int32))
    return csr_matrix(columns, shape=(nodes, nodes)), np.unique(seeds).astype(np.int32)


def main(graph_path: str, out_path: str) -> None:
    graph, seeds = read(graph_path)
    costs = np.empty(0)

    def solve() -> None:
        nonlocal costs
        costs, _, _ = dijkstra(graph, indices=seeds, min_only=True, return_predecessors=True)

    print(f"field {min(timeit.repeat(solve, number=1, repeat=3)):.9f}")
    costs.astype("<f8").tofile(out_path)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: scipy_field.py GRAPH OUT")
    main(*sys.argv[1:])

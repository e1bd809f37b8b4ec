"""Writes short runs of networkx's scale_free_graph for `paverify conform`."""

import argparse
import csv
import random
import sys
from typing import Any

import networkx


def grow(nodes: int, stream: random.Random) -> list[tuple[int, int]]:
    """One run's edges in order of creation, which Graph.edges() does not keep."""
    edges: list[tuple[int, int]] = []

    class LoggingGraph(networkx.MultiDiGraph):  # type: ignore[misc]
        def add_edge(self, source: int, target: int, *rest: Any, **data: Any) -> Any:
            edges.append((source, target))
            return super().add_edge(source, target, *rest, **data)

    start = LoggingGraph()
    start.add_edge(1, 1)
    networkx.scale_free_graph(nodes, alpha=0.1, beta=0.8, gamma=0.1, delta_in=2, delta_out=1,
                              initial_graph=start, seed=stream)
    return edges


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=5, help="nodes at which a run stops")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    stream = random.Random(options.seed)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["run", "source", "target"])
    for run in range(options.runs):
        writer.writerows((run, *edge) for edge in grow(options.nodes, stream))


if __name__ == "__main__":
    main()

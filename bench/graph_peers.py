"""Times a peer on ergmsim's work with graphs, without its start-up, and prints JSON.

usage: graph_peers.py sample NODES GAMMA MU T    igraph draws a graph (Tc = 1), then finds C1 and C2
       graph_peers.py measure FILE               NetworKit reads "u v" lines, then finds C1 and C2
       graph_peers.py hyperbolic FILE            NetworKit draws 1e6 nodes and 7e6 edges, written with labels and lines shuffled
"""

import json
import sys
import time
from collections.abc import Sequence

import numpy as np


def report(degrees: Sequence[float], local: Sequence[float], first: float, second: float) -> None:
    """Both coefficients follow from one pass of local clustering, the cheapest route that either peer has."""
    k, c = np.asarray(degrees, float), np.asarray(local)
    wedges = k * (k - 1)
    figures = {"edges": k.sum() / 2, "C1": c.mean(), "C2": c @ wedges / wedges.sum()}
    print(json.dumps({"build_seconds": first, "seconds": first + second, **figures}))


def sample(nodes: float, gamma: float, mu: float, t: float) -> None:
    import igraph

    rate = gamma - 1
    energies = np.log1p(np.random.default_rng(1).random(int(nodes)) * np.expm1(rate * mu)) / rate
    fugacities = np.exp((mu / 2 - energies) / t)
    weights = (fugacities * fugacities.sum()).tolist()
    igraph.set_random_number_generator(None)  # its C generator is faster than Python's
    start = time.perf_counter()
    graph = igraph.Graph.Chung_Lu(weights, loops=False, variant="maxent")
    drawn = time.perf_counter()
    local = graph.transitivity_local_undirected(mode="zero")
    end = time.perf_counter()
    report(graph.degree(), local, drawn - start, end - drawn)


def measure(path: str) -> None:
    import networkit

    start = time.perf_counter()
    graph = networkit.graphio.EdgeListReader(" ", 0).read(path)
    read = time.perf_counter()
    local = networkit.centrality.LocalClusteringCoefficient(graph, turbo=True).run().scores()
    end = time.perf_counter()
    report(networkit.centrality.DegreeCentrality(graph).run().scores(), local, read - start, end - read)


def hyperbolic(path: str) -> None:
    import networkit

    networkit.setSeed(1, False)
    graph = networkit.generators.HyperbolicGenerator(1_000_000, k=14, gamma=3).generate()
    random = np.random.default_rng(1)
    edges = random.permutation(graph.numberOfNodes())[random.permutation(np.array(list(graph.iterEdges())))]
    np.savetxt(path, edges, fmt="%d")
    print(json.dumps({"edges": len(edges)}))


if __name__ == "__main__":
    if sys.argv[1] == "sample":
        sample(*map(float, sys.argv[2:6]))
    elif sys.argv[1] == "hyperbolic":
        hyperbolic(sys.argv[2])
    else:
        measure(sys.argv[2])

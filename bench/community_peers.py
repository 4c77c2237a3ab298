"""Time CDlib's scores and igraph's Leiden on a planted graph.

Each command prints one JSON object. The times leave out Python's start,
its imports and the reading of files.
"""

import argparse
import json
import random
import sys
import time
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path

SEED = 1

CDLIB_SCORES = (
    "size",
    "edges_inside",
    "average_internal_degree",
    "internal_edge_density",
    "scaled_density",
    "avg_distance",
    "avg_transitivity",
    "hub_dominance",
    "triangle_participation_ratio",
    "fraction_over_median_degree",
    "avg_embeddedness",
    "avg_odf",
    "max_odf",
    "flake_odf",
    "expansion",
    "cut_ratio",
    "conductance",
    "normalized_cut",
    "significance",
    "newman_girvan_modularity",
    "erdos_renyi_modularity",
    "z_modularity",
    "modularity_density",
    "surprise",
    "link_modularity",
)


def read_pairs(path: Path) -> list[tuple[int, int]]:
    """Return the rows of a file with two whole numbers on each line."""
    with path.open() as lines:
        return [(int(a), int(b)) for a, b in map(str.split, lines)]


def generate(edge_file: Path, community_file: Path, count: int, mixing: float) -> dict[str, float]:
    """Write `count` communities of 100 nodes, with a mean degree of 20.

    The share `mixing` of the edges runs between communities. Node numbers
    are shuffled, so that they say nothing of the communities.
    """
    size = 100
    nodes, edges = count * size, count * size * 10
    rng = random.Random(SEED)
    names = rng.sample(range(nodes), nodes)
    pairs: set[tuple[int, int]] = set()
    inside = round(edges * (1 - mixing))
    while len(pairs) < edges:
        u = rng.randrange(nodes)
        if len(pairs) < inside:
            v = u - u % size + rng.randrange(size)
            wanted = u != v
        else:
            v = rng.randrange(nodes)
            wanted = u // size != v // size
        if wanted:
            pairs.add((min(names[u], names[v]), max(names[u], names[v])))
    members = sorted((name, u // size) for u, name in enumerate(names))
    edge_file.write_text("".join(f"{u} {v}\n" for u, v in sorted(pairs)))
    community_file.write_text("".join(f"{u} {c}\n" for u, c in members))
    return {"nodes": nodes, "edges": edges, "communities": count}


def time_cdlib(edge_file: Path, community_file: Path) -> dict[str, float]:
    """Time one call of each of CDlib's 25 fitness functions."""
    import networkx
    from cdlib import NodeClustering, evaluation

    graph = networkx.Graph(read_pairs(edge_file))
    members: defaultdict[int, list[int]] = defaultdict(list)
    for node, community in read_pairs(community_file):
        graph.add_node(node)
        members[community].append(node)
    clustering = NodeClustering(list(members.values()), graph)
    start = time.perf_counter()
    for score in CDLIB_SCORES:
        getattr(evaluation, score)(graph, clustering)
    return {"seconds": time.perf_counter() - start}


def time_leiden(edge_file: Path) -> dict[str, float]:
    """Time igraph's Leiden for modularity, with its default of two iterations."""
    import igraph

    graph = igraph.Graph(edges=read_pairs(edge_file))
    random.seed(SEED)  # igraph draws from Python's generator
    start = time.perf_counter()
    found = graph.community_leiden(objective_function="modularity")
    seconds = time.perf_counter() - start
    return {"seconds": seconds, "modularity": graph.modularity(found.membership)}


def main() -> None:
    """Run the command that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    planted = commands.add_parser("generate", help="write the planted graph")
    cdlib = commands.add_parser("cdlib", help="time CDlib's 25 scores")
    leiden = commands.add_parser("leiden", help="time igraph's Leiden")
    for command in (planted, cdlib, leiden):
        command.add_argument("edges", type=Path, help="file of 'u v' lines")
    for command in (planted, cdlib):
        command.add_argument("communities", type=Path, help="file of 'node community' lines")
    planted.add_argument("--count", type=int, default=1000, help="communities")
    planted.add_argument("--mixing", type=float, default=0.2, help="share of edges between them")
    args = parser.parse_args()

    if args.command == "generate":
        if args.count < 2 or not 0 <= args.mixing <= 1:
            parser.error("--count must be 2 or more, and --mixing from 0 to 1")
        result = generate(args.edges, args.communities, args.count, args.mixing)
    elif args.command == "cdlib":
        with redirect_stdout(sys.stderr):  # CDlib prints notes on import
            result = time_cdlib(args.edges, args.communities)
    else:
        result = time_leiden(args.edges)
    print(json.dumps(result))


if __name__ == "__main__":
    main()

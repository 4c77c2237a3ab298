"""Prints the nodes, edges and triangles that other programs find in the files g.* of a folder."""

import sys
from pathlib import Path

import igraph as ig
import networkx as nx
import pandas as pd
import scipy.io


def main(folder: Path) -> None:
    """Reads each format as docs/files.md advises."""
    edges, nodes = pd.read_csv(folder / "g.csv"), pd.read_csv(folder / "g.nodes.csv")
    with_nodes = nx.from_pandas_edgelist(edges)
    with_nodes.add_nodes_from(nodes["id"])
    listed = pd.read_csv(folder / "g.txt", sep=" ", header=None, comment="#")
    matrix = scipy.io.mmread(folder / "g.mtx")
    found = {
        "linked networkx csv": nx.from_pandas_edgelist(edges),
        "linked networkx txt": nx.read_edgelist(folder / "g.txt"),
        "linked pandas txt": nx.from_pandas_edgelist(listed, 0, 1),
        "linked igraph csv": ig.Graph.DataFrame(edges, directed=False, use_vids=False).to_networkx(),
        "all networkx csv": with_nodes,
        "all igraph csv": ig.Graph.DataFrame(edges, directed=False, vertices=nodes, use_vids=False).to_networkx(),
        "all networkx graphml": nx.read_graphml(folder / "g.graphml"),
        "all igraph graphml": ig.Graph.Read_GraphML(str(folder / "g.graphml")).to_networkx(),
        "all networkx mtx": nx.from_scipy_sparse_array(matrix),
        "all igraph mtx": ig.Graph.Adjacency(matrix.toarray().astype(int).tolist(), mode="undirected").to_networkx(),
    }
    for name, graph in found.items():
        print(f"{name}: {len(graph)} {graph.number_of_edges()} {sum(nx.triangles(graph).values()) // 3}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

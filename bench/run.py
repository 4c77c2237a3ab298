"""Times ergmsim side by side with its peers, or with an earlier commit, and prints Markdown tables.

usage: python bench/run.py [--networkit PYTHON] [--earlier COMMIT] [GROUP ...]

ergmsim is timed as a whole process, the median of several runs; a peer by its
own timers, without start-up. It needs Go, and numpy, python-igraph, cdlib and
networkit, the last of which may live in another Python.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from timing import EARLIER, HERE, PRESENT, alone, build, in_turn, once, ours, output, peer, row

LIGHT, HEAVY, COLD, DENSE = "1e6 3 12.5 1", "1e6 2.1 15 1", "1e6 2.1 12.5 0.1", "4000 2.1 5 5"
COLD_GRID = 'mu = [2, 5, 10, 20]\nT = { from = 0.01, to = 10, points = 200, spacing = "log" }\n'
AS_FORMULA = 'density = { formula = "exp(1.1 * energy)", from = 0, to = "mu" }\n'
TEMPERATURES = 'T = { from = 0.01, to = 100, points = 1000, spacing = "log" }\n'
MILLION_POINTS = TEMPERATURES + "mu = { from = 1, to = 20, points = 1000 }\n"
MILLION_ENERGIES = TEMPERATURES + "mu = 10\nenergy = { from = 0, to = 10, points = 1000 }\n"
SMALL_GRAPHS = "mu = 5\nT = 1\n[sampling]\nnodes = 200\ngraphs = 1e5\nseed = 1"


def config(model: str, name: str = "c.toml") -> str:
    """Save a config that begins inside [model], and return the arguments of its sweep."""
    Path(name).write_text("[model]\n" + model, encoding="utf-8")
    return f"sweep {name} -o out"


def sweep(model: str, runs: int, flags: str = "") -> float:
    return ours(f"{config(model)} {flags}", runs)[0]


def beside_itself(work: str, arguments: str, other: str, other_arguments: str, runs: int = 5) -> None:
    (seconds, _), (other_seconds, _) = in_turn([(arguments, PRESENT), (other_arguments, PRESENT)], runs)
    row(work, seconds, other, other_seconds)


def theory(_: str) -> None:
    warm = 'mu = [2, 5, 10, 20]\nT = { from = 1, to = 10, points = 2000, spacing = "log" }'
    formula = sweep(AS_FORMULA + COLD_GRID, 5)
    for work, grid in ("sweep, 4 μ × 2000 T in [1, 10]", warm), ("sweep, 4 μ × 200 T in [0.01, 10]", COLD_GRID):
        seconds = sweep(grid, 11)
        numpy = peer("theory_peer.py", "out/results.csv")
        if numpy["difference"] > 1e-10:
            sys.exit(f"NumPy's values differ by {numpy['difference']}")
        row(work, seconds, "NumPy", numpy["seconds"])
    row("the same, with the density as a formula", formula, "NumPy", numpy["seconds"])
    thermal = '[output]\nobservables = ["pair_energy", "entropy", "grand_potential", "heat_capacity"]'
    beside_itself("the same, with all thermodynamics", config(COLD_GRID + thermal, "a.toml"), "without", config(COLD_GRID), 21)
    for work, density, points in ("10,000 μ", "", 10000), ("200 μ, the density as a formula,", AS_FORMULA.replace('"mu"', "20"), 200):
        grid = density + f"mu = {{ from = 2, to = 20, points = {points} }}\nT = "
        beside_itself(f"sweep, {work} at T = 1e-6", config(grid + "1e-6", "a.toml"), "at T = 0.01", config(grid + "0.01"))
    for work, grid, formulas, runs in (
        ("1000 μ × 1000 T", MILLION_POINTS, 'a = "C1 / C2"\nb = "4 * exp(-delta)"\nd = "log(kappa) / T"', 1),
        ("1000 ε × 1000 T", MILLION_ENERGIES, 'a = "C1 / C2"\nb = "4 * exp(-delta)"\nd = "c * local_kappa"', 5),
    ):
        beside_itself(
            f"sweep, {work}, with three formulas", config(f"{grid}[formulas]\n{formulas}", "a.toml"), "without", config(grid), runs
        )


def draw(case: str, flags: str = "", runs: int = 5) -> tuple[float, float]:
    """Return the seconds and the edges of a sampled graph."""
    nodes, gamma, mu, t = case.split()
    seconds, printed = ours(f"sample --nodes {nodes} --gamma {gamma} --mu {mu} --temp {t} --seed 1 --format json {flags}", runs)
    return seconds, json.loads(printed)["edges"]


def describe(case: str) -> str:
    return "N = {}, γ = {}, μ = {}, T = {}".format(*case.split())


def graphs(networkit: str) -> None:
    """The peers draw other graphs, so these ratios are of the time for each edge."""
    for case in LIGHT, HEAVY, DENSE:
        igraph = peer("graph_peers.py", "sample", *case.split())
        for work, flags, key in ("draw", "--no-measure", "build_seconds"), ("draw and measure", "", "seconds"):
            seconds, edges = draw(case, flags)
            row(f"{work}: {describe(case)}", seconds, "igraph", igraph[key], igraph[key] / igraph["edges"] * edges / seconds)
    (cold, cold_edges), (warm, warm_edges) = draw(COLD), draw(HEAVY)
    row(f"draw and measure: {describe(COLD)}", cold, "itself at μ = 15, T = 1", warm, warm / warm_edges * cold_edges / cold)
    (light, edges), (shaped, printed) = (
        draw(LIGHT),
        ours("sample --nodes 1e6 --density exp(2*energy) --energy-range 0,12.5 --mu 12.5 --temp 1 --seed 1 --format json"),
    )
    row(
        "draw and measure: N = 1e6, μ = 12.5, T = 1, γ = 3 as a formula",
        shaped,
        "built in",
        light,
        light / edges * json.loads(printed)["edges"] / shaped,
    )
    for case in LIGHT, HEAVY:
        draw(case, "--no-measure --force -o graph.txt", 1)
        seconds, printed = ours("measure graph.txt --format json")
        other = peer("graph_peers.py", "measure", "graph.txt", python=networkit)
        if abs(other["C2"] / json.loads(printed)["C2"] - 1) > 1e-9:
            sys.exit("NetworKit's C2 differs")
        row(f"read and measure: {describe(case)}", seconds, "NetworKit", other["seconds"])
    beside_itself("the same, with all observables", "measure graph.txt --observables all", "without", "measure graph.txt")


def fit(_: str) -> None:
    draw(HEAVY, "--no-measure --force -o graph.txt", 1)
    row(f"fit --graphs 0: {describe(HEAVY)}", ours("fit graph.txt --graphs 0 -o out")[0], "its own measure", ours("measure graph.txt")[0])


def communities(_: str) -> None:
    peer("community_peers.py", "generate", "edges.txt", "groups.txt")
    seconds, printed = ours("score edges.txt --detect --seed 1 --format json")
    leiden = peer("community_peers.py", "leiden", "edges.txt")
    modularity = json.loads(printed)["partition"]["newman_girvan_modularity"]
    row(
        f"score --detect: 1e5 nodes, 1e6 edges (Q = {modularity:.4f})",
        seconds,
        f"igraph (Q = {leiden['modularity']:.4f})",
        leiden["seconds"],
    )
    seconds = ours("score edges.txt --communities groups.txt --layout pairs")[0]
    row("score: the same, 1000 communities", seconds, "CDlib", peer("community_peers.py", "cdlib", "edges.txt", "groups.txt")["seconds"])


def shards(_: str) -> None:
    one = sweep("mu = 5\nT = 1\n[sampling]\nnodes = 1000\ngraphs = 10000\nseed = 1", 3, "--threads 1")
    both = ours("sweep c.toml -o out --threads 2", 3)[0]
    shutil.rmtree("out")
    start = time.perf_counter()
    command = [PRESENT, "sweep", "c.toml", "-o", "out", "--threads", "1", "--shard"]
    for process in [subprocess.Popen([*command, f"{i}/2"], stderr=subprocess.DEVNULL) for i in (1, 2)]:
        process.wait()
    output(*command[:-1])
    row("10,000 graphs of 1000 nodes: two shards, then the finish", time.perf_counter() - start, "one thread", one)
    row("the same on two threads", both, "one thread", one)


def earlier(networkit: str) -> None:
    """The jobs that an earlier commit can do too."""

    def both(work: str, arguments: str, runs: int = 5) -> list[tuple[float, str]]:
        results = in_turn([(arguments, PRESENT), (arguments, EARLIER)], runs)
        if work:
            row(work, results[0][0], "earlier", results[1][0])
        return results

    both("`figures`", "figures -o out", 9)
    both("sweep, 4 μ × 200 T in [0.01, 10]", config(COLD_GRID), 21)
    both("sweep, 1000 ε × 1000 T", config(MILLION_ENERGIES))
    both("sweep, 100,000 graphs of 200 nodes", config(SMALL_GRAPHS), 3)
    both(f"draw and measure: {describe(LIGHT)}", "sample --nodes 1e6 --gamma 3 --mu 12.5 --temp 1 --seed 1", 9)
    draw(LIGHT, "--no-measure --force -o model.txt", 1)
    draw(HEAVY, "--no-measure --force -o heavy.txt", 1)
    peer("graph_peers.py", "hyperbolic", "hyperbolic.txt", python=networkit)
    for name in "model", "heavy", "hyperbolic":
        both(f"`measure {name}.txt`", f"measure {name}.txt", 7)
    for name in "model", "heavy":  # the difference leaves out the reading and the fit
        (few, _), (few_before, _) = both("", f"fit {name}.txt --graphs 1 --seed 1 --threads 1", 1)
        (more, _), (more_before, _) = both("", f"fit {name}.txt --graphs 4 --seed 1 --threads 1", 1)
        row(f"`fit {name}.txt`: each graph of both nulls, on one thread", (more - few) / 3, "earlier", (more_before - few_before) / 3)
    for name in "model", "hyperbolic":
        results = both("", f"score {name}.txt --detect --seed 1 --scores newman_girvan_modularity --format json", 3)
        now, before = (json.loads(printed)["partition"]["newman_girvan_modularity"] for _, printed in results)
        row(f"`score {name}.txt --detect`, modularity alone (Q = {now:.4f})", results[0][0], f"earlier (Q = {before:.4f})", results[1][0])
    once("sample --nodes 2e5 --gamma 3 --mean-degree 15 --temp 1 --seed 1 --force -o middle.txt")
    once("score middle.txt --detect --seed 1 --scores size --force --save-partition found.csv")
    both("`avg_distance` of the communities found in 2e5 nodes", "score middle.txt --communities found.csv --scores avg_distance", 1)


def commands(_: str) -> None:
    """Each command by itself, on inputs large and small."""
    print("\n| command | time | memory |\n|---|---|---|")
    for arguments in "eval --mu 10 --temp 0.1", "figures -o out", "check -o out":
        alone(arguments)
    heat_map = "[[plot]]\nx = 'T'\nx_scale = 'log'\ny = '{}'\nz = '{}'"
    for work, text in {
        "1000 μ × 1000 T, with a heat map": MILLION_POINTS + heat_map.format("mu", "C2"),
        "1000 ε × 1000 T, with a heat map": MILLION_ENERGIES + heat_map.format("energy", "c"),
        "10,000 T at a fixed mean degree": "T = { from = 0.01, to = 3, points = 10000 }\nmean_degree = 10\nnodes = 1e6",
        "4 μ × 200 T at N = 1e6, with all observables": COLD_GRID + "nodes = 1e6\n[output]\nobservables = 'all'",
        "100,000 graphs of 200 nodes": SMALL_GRAPHS,
        "100 batches of ego graphs, μ = 20, T = 0, N = 1e18": "mu = 20\nT = 0\n[sampling]\nnodes = 1e18\nmethod = 'ego'",
    }.items():
        alone(config(text), "`sweep`: " + work)
    for name in "story", "degrees", "phases":
        alone(f"sweep {HERE.parent}/configs/{name}.toml -o out", f"`sweep configs/{name}.toml`")
    for model in (
        "1e6 --mean-degree 20 --gamma 3 --temp 1",
        "1e7 --mean-degree 20 --gamma 3 --temp 1",
        "1e7 --mean-degree 20 --temp 1",
        "1e7 --mean-degree 20 --temp 0.1",
        "1e6 --mean-degree 20 --gamma 1.5 --temp 10",
        "4e4 --mu 5 --temp 5",
        "1e7 --mean-degree 20 --gamma 3 --temp 1 --no-measure -o large.txt",
    ):
        alone("sample --seed 1 --nodes " + model, f"`sample --nodes {model}`")
    alone("measure large.txt")
    os.remove("large.txt")
    for name in "g.txt", "g.txt.gz", "g.csv", "g.mtx", "g.graphml":
        draw(LIGHT, "--no-measure -o " + name, 1)
        alone("measure " + name)
    with open("g.txt", encoding="utf-8") as numbers, open("names.csv", "w", encoding="utf-8") as names:
        names.writelines("user {},user {}\n".format(*line.split()) for line in numbers if line[0] != "#")
    alone("measure names.csv --header no")
    alone("fit g.txt --graphs 0 -o out")
    ours("sample --nodes 1e5 --mu 12 --temp 1 --seed 1 -o small.txt", 1)
    alone("fit small.txt --graphs 39")
    alone("fit g.txt --graphs 39")
    alone("sample --rewire small.txt --graphs 20 -o out")
    alone("score small.txt --detect --scores conductance --graphs 39")
    alone("score small.txt --detect --seed 1")
    alone("score g.txt --detect --seed 1 --scores conductance")
    Path("tiny.txt").write_text("".join(f"{v} {v // 5}\n" for v in range(1_000_000)), encoding="utf-8")
    alone("score g.txt --communities tiny.txt --layout pairs --format csv", "`score g.txt`, 200,000 communities of 5")
    Path("giant.txt").write_text(" ".join(map(str, range(100_000))) + "\n", encoding="utf-8")
    ours("sample --nodes 1e5 --mean-degree 30 --gamma 1.5 --temp 10 --seed 1 -o even.txt", 1)
    alone("score even.txt --communities giant.txt --layout lines", "`score`, one connected community of 1e5 nodes and 1.5e6 edges")


GROUPS: dict[str, Callable[[str], None]] = {
    group.__name__: group for group in (theory, graphs, fit, shards, communities, earlier, commands)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS) + "; all by default")
    parser.add_argument("--earlier", metavar="COMMIT", help="the commit that the group earlier is timed beside")
    parser.add_argument("--networkit", default=sys.executable, metavar="PYTHON", help="the Python that has networkit")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"unknown groups {sorted(unknown)}")
    if "earlier" in options.groups and not options.earlier:
        parser.error("the group earlier needs --earlier COMMIT")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        build(PRESENT)
        if options.earlier:
            build(EARLIER, options.earlier)
        print("| work | ergmsim | against | ratio |\n|---|---|---|---|")
        for name in options.groups or [name for name in GROUPS if name != "earlier" or options.earlier]:
            GROUPS[name](options.networkit)


if __name__ == "__main__":
    main()

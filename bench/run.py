"""Times ergmsim side by side with its peers, and prints the ratios as a Markdown table.

usage: python bench/run.py [--networkit PYTHON] [GROUP ...]

ergmsim is timed as a whole process, the median of several runs; a peer by its
own timers, without start-up. It needs Go, and numpy, python-igraph, cdlib and
networkit, the last of which may live in another Python.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
LIGHT, HEAVY, COLD, DENSE = "1e6 3 12.5 1", "1e6 2.1 15 1", "1e6 2.1 12.5 0.1", "4000 2.1 5 5"


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True).stdout


def peer(script: str, *args: str, python: str = sys.executable) -> dict[str, float]:
    figures: dict[str, float] = json.loads(output(python, HERE / script, *args).splitlines()[-1])
    return figures


def ours(arguments: str, runs: int = 5) -> tuple[float, str]:
    """Return the median seconds of a command, and what it printed. Each run finds no folder "out"."""
    seconds, printed = [], ""
    for _ in range(runs):
        shutil.rmtree("out", ignore_errors=True)
        start = time.perf_counter()
        printed = output("./ergmsim", *arguments.split())
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), printed


def row(work: str, seconds: float, other: str, other_seconds: float, ratio: float | None = None) -> None:
    ratio = ratio or other_seconds / seconds
    print(f"| {work} | {seconds:.3g} s | {other} {other_seconds:.3g} s | {ratio:.{4 if ratio >= 1e3 else 3}g}× |", flush=True)


def sweep(model: str, runs: int, flags: str = "") -> float:
    Path("c.toml").write_text("[model]\n" + model, encoding="utf-8")
    return ours("sweep c.toml -o out " + flags, runs)[0]


def theory(_: str) -> None:
    for low, points in (0.01, 200), (1, 2000):
        seconds = sweep(f'mu = [2, 5, 10, 20]\nT = {{ from = {low}, to = 10, points = {points}, spacing = "log" }}', 11)
        numpy = peer("theory_peer.py", "out/results.csv")
        if numpy["difference"] > 1e-10:
            sys.exit(f"NumPy's values differ by {numpy['difference']}")
        row(f"sweep, 4 μ × {points} T in [{low}, 10]", seconds, "NumPy", numpy["seconds"])
    cold, mild = (sweep(f"mu = {{ from = 2, to = 20, points = 10000 }}\nT = {t}", 5) for t in (1e-6, 0.01))
    row("sweep, 10,000 μ at T = 1e-6", cold, "itself at T = 0.01", mild)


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
    for case in LIGHT, HEAVY:
        draw(case, "--no-measure --force -o graph.txt", 1)
        seconds, printed = ours("measure graph.txt --format json")
        other = peer("graph_peers.py", "measure", "graph.txt", python=networkit)
        if abs(other["C2"] / json.loads(printed)["C2"] - 1) > 1e-9:
            sys.exit("NetworKit's C2 differs")
        row(f"read and measure: {describe(case)}", seconds, "NetworKit", other["seconds"])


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
    command = ["./ergmsim", "sweep", "c.toml", "-o", "out", "--threads", "1", "--shard"]
    for process in [subprocess.Popen([*command, f"{i}/2"], stderr=subprocess.DEVNULL) for i in (1, 2)]:
        process.wait()
    output(*command[:-1])
    row("10,000 graphs of 1000 nodes: two shards, then the finish", time.perf_counter() - start, "one thread", one)
    row("the same on two threads", both, "one thread", one)


def alone(arguments: str, work: str = "") -> None:
    """Print the time and the peak memory of one run."""
    shutil.rmtree("out", ignore_errors=True)
    start = time.perf_counter()
    process = subprocess.Popen(["./ergmsim", *arguments.split()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"ergmsim {arguments} failed")
    print(f"| {work or f'`{arguments}`'} | {time.perf_counter() - start:.3g} s | {usage.ru_maxrss * 1024 / 1e6:.0f} MB |", flush=True)


def commands(_: str) -> None:
    """Each command by itself, on inputs large and small."""
    print("\n| command | time | memory |\n|---|---|---|")
    for arguments in "eval --mu 10 --temp 0.1", "figures -o out", "check -o out":
        alone(arguments)
    temperatures = 'T = { from = 0.01, to = 100, points = 1000, spacing = "log" }\n'
    heat_map = "[[plot]]\nx = 'T'\nx_scale = 'log'\ny = '{}'\nz = '{}'"
    for work, text in {
        "1000 μ × 1000 T, with a heat map": temperatures + "mu = { from = 1, to = 20, points = 1000 }\n" + heat_map.format("mu", "C2"),
        "1000 ε × 1000 T, with a heat map": temperatures
        + "mu = 10\nenergy = {from=0, to=10, points=1000}\n"
        + heat_map.format("energy", "c"),
        "10,000 T at a fixed mean degree": "T = { from = 0.01, to = 3, points = 10000 }\nmean_degree = 10\nnodes = 1e6",
        "100,000 graphs of 200 nodes": "mu = 5\nT = 1\n[sampling]\nnodes = 200\ngraphs = 1e5",
    }.items():
        Path("c.toml").write_text("[model]\n" + text, encoding="utf-8")
        alone("sweep c.toml -o out", "`sweep`: " + work)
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
    alone("fit small.txt --graphs 19")
    alone("fit g.txt --graphs 19")
    alone("score small.txt --detect --seed 1")
    alone("score g.txt --detect --seed 1 --scores conductance")
    Path("tiny.txt").write_text("".join(f"{v} {v // 5}\n" for v in range(1_000_000)), encoding="utf-8")
    alone("score g.txt --communities tiny.txt --layout pairs --format csv", "`score g.txt`, 200,000 communities of 5")
    Path("giant.txt").write_text(" ".join(map(str, range(100_000))) + "\n", encoding="utf-8")
    ours("sample --nodes 1e5 --mean-degree 30 --gamma 1.5 --temp 10 --seed 1 -o even.txt", 1)
    alone("score even.txt --communities giant.txt --layout lines", "`score`, one connected community of 1e5 nodes and 1.5e6 edges")


GROUPS: dict[str, Callable[[str], None]] = {group.__name__: group for group in (theory, graphs, fit, shards, communities, commands)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS) + "; all by default")
    parser.add_argument("--networkit", default=sys.executable, metavar="PYTHON", help="the Python that has networkit")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"unknown groups {sorted(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["go", "build", "-o", Path(scratch, "ergmsim"), "./cmd/ergmsim"], cwd=HERE.parent, check=True)
        os.chdir(scratch)
        print("| work | ergmsim | against | ratio |\n|---|---|---|---|")
        for name in options.groups or GROUPS:
            GROUPS[name](options.networkit)


if __name__ == "__main__":
    main()

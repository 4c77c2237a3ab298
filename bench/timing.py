"""Builds and times ergmsim, and prints rows of Markdown tables."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PRESENT, EARLIER = "./ergmsim", "./earlier"


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True).stdout


def build(program: str, commit: str | None = None) -> None:
    """Build the working tree, or a commit, into the current folder."""
    source = HERE.parent
    if commit:
        output("git", "-C", source, "archive", "-o", Path("source.tar").resolve(), commit)
        source = Path("source")
        with tarfile.open("source.tar") as archive:
            archive.extractall(source, filter="data")
    subprocess.run(["go", "build", "-o", Path(program).resolve(), "./cmd/ergmsim"], cwd=source, check=True)


def peer(script: str, *args: str, python: str = sys.executable) -> dict[str, float]:
    figures: dict[str, float] = json.loads(output(python, HERE / script, *args).splitlines()[-1])
    return figures


def once(arguments: str, program: str = PRESENT) -> tuple[float, str]:
    """Return the seconds of a command that finds no folder "out", and what it printed."""
    shutil.rmtree("out", ignore_errors=True)
    start = time.perf_counter()
    printed = output(program, *arguments.split())
    return time.perf_counter() - start, printed


def in_turn(commands: list[tuple[str, str]], runs: int) -> list[tuple[float, str]]:
    """Run each pair of arguments and program in turn, so that all meet the same noise. Return each one's median and output."""
    rounds = [[once(*command) for command in commands] for _ in range(runs)]
    return [(statistics.median(seconds for seconds, _ in results), results[-1][1]) for results in zip(*rounds, strict=True)]


def ours(arguments: str, runs: int = 5) -> tuple[float, str]:
    return in_turn([(arguments, PRESENT)], runs)[0]


def rounded(value: float) -> str:
    """Two digits are all that the machine's noise supports."""
    return f"{float(f'{value:.2g}'):g}"


def row(work: str, seconds: float, other: str, other_seconds: float, ratio: float | None = None) -> None:
    print(
        f"| {work} | {rounded(seconds)} s | {other} {rounded(other_seconds)} s | {rounded(ratio or other_seconds / seconds)}× |", flush=True
    )


def alone(arguments: str, work: str = "") -> None:
    """Print the time and the peak memory of one run."""
    shutil.rmtree("out", ignore_errors=True)
    start = time.perf_counter()
    process = subprocess.Popen([PRESENT, *arguments.split()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"ergmsim {arguments} failed")
    print(
        f"| {work or f'`{arguments}`'} | {rounded(time.perf_counter() - start)} s | {rounded(usage.ru_maxrss * 1024 / 1e6)} MB |",
        flush=True,
    )

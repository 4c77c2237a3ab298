"""Times the best simple way to kappa, C1 and C2 in Python: one Gauss-Legendre grid and a BLAS product.

usage: theory_peer.py RESULTS.csv

It computes every row of a sweep's results again, and prints the compute time
and the largest relative difference as JSON.
"""

import csv
import json
import sys
import time

import numpy as np

NODES, WEIGHTS = np.polynomial.legendre.leggauss(16)
PANEL_WIDTH = 8.0


def coefficients(gamma: float, tc: float, mu: float, t: float) -> list[float]:
    """Return kappa, C1 and C2, to about 1e-12."""
    half, alpha = mu / (2 * t), (gamma - 1) * t / tc
    panels = int(np.ceil(2 * half / (PANEL_WIDTH * min(1, 2 / alpha))))
    radius = half / panels
    u = (np.linspace(radius - half, half - radius, panels)[:, None] + radius * NODES).ravel()
    density = np.tile(WEIGHTS, panels) * np.exp(alpha * (u - half))
    density /= density.sum()
    link = 1 / (1 + np.exp(np.minimum(u[:, None] + u, 200)))  # subnormal numbers would slow BLAS down
    kappa = link @ density
    root = link * np.sqrt(density)
    closed = ((root @ root.T) * link) @ density
    return [float(density @ kappa), float(density @ (closed / kappa**2)), float((density @ closed) / (density @ kappa**2))]


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        names = ("gamma", "Tc", "mu", "T", "kappa", "C1", "C2")
        rows = [[float(row[name]) for name in names] for row in csv.DictReader(file)]
    start = time.perf_counter()
    values = [coefficients(*row[:4]) for row in rows]
    seconds = time.perf_counter() - start
    difference = np.abs(np.array(values) / np.array(rows)[:, 4:] - 1).max()
    print(json.dumps({"seconds": seconds, "difference": difference}))


if __name__ == "__main__":
    main()

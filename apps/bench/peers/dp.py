"""Vectorised NumPy baselines for differential privacy. Prints each job's items per second as JSON.

They get NumPy's fast generator, which is not secure, and the Laplace one takes logarithms, which is not exact.
"""

import json
import sys
import time

import numpy as np
from scipy.linalg import hadamard

K, EPSILON = 1000, 1.0
E = np.exp(EPSILON)
rng = np.random.default_rng(1)


def krr(items):
    p, q = E / (E + K - 1), 1 / (E + K - 1)
    lies = rng.integers(K - 1, size=len(items))
    reports = np.where(rng.random(len(items)) < p, items, lies + (lies >= items))
    return (np.bincount(reports, minlength=K) / len(items) - q) / (p - q)


MATRIX = hadamard(1024, dtype=np.int8)


def hadamard_response(items):
    rows, columns = items + 1, rng.integers(1024, size=len(items))
    wrong = (MATRIX[rows, columns] > 0) != (rng.random(len(items)) < E / (E + 1))
    counts = np.bincount(columns ^ (wrong * (rows & -rows)), minlength=1024)
    return (MATRIX @ counts)[1 : K + 1] / len(items) * (E + 1) / (E - 1)


def unary(items):
    q, counts = 1 / (E + 1), np.zeros(K)
    for batch in np.array_split(items, len(items) // 500):
        bits = rng.random((len(batch), K), dtype=np.float32) < q
        bits[np.arange(len(batch)), batch] = rng.random(len(batch)) < 0.5
        counts += bits.sum(axis=0)
    return (counts / len(items) - q) / (0.5 - q)


def laplace(items):
    return rng.geometric(1 - 1 / E, len(items)) - rng.geometric(1 - 1 / E, len(items))


def rate(job, n):
    items = rng.integers(K, size=n)
    times = []
    for _ in range(3):
        start = time.perf_counter()
        job(items)
        times.append(time.perf_counter() - start)
    return n / sorted(times)[1]


n = int(sys.argv[1])
jobs = {"krr": (krr, n), "hadamard": (hadamard_response, n), "oue": (unary, n // 50), "laplace": (laplace, n)}
print(json.dumps({name: rate(job, size) for name, (job, size) in jobs.items()}))

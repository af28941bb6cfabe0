"""Solves the plain GAP program with SciPy's HiGHS, and prints [seconds, accuracy], with null if time ran out."""

import json
import sys
import time

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

with open(sys.argv[1]) as file:
    joint = np.array(json.load(file), dtype=float)
budget, time_limit = float(sys.argv[2]), float(sys.argv[3])
joint /= joint.sum()
n, k = joint.shape

# The variables are P(released | x, y) in the order (x, y, released), and then one ceiling for each released value.
x, y, released = (axis.ravel() for axis in np.indices((n, k, n)))
chances = np.arange(n * k * n)
bars = sparse.coo_array((joint[x, y], (released * k + y, chances)))
ceilings = sparse.kron(sparse.eye(n), -np.ones((k, 1)))
changes = sparse.coo_array((joint[x, y] * (x != released))[None])
totals = sparse.coo_array((np.ones(chances.size), (x * k + y, chances)), shape=(n * k, chances.size + n))
inequalities = sparse.bmat([[bars, ceilings], [changes, None]]).tocsc()

start = time.perf_counter()
result = linprog(
    np.r_[np.zeros(chances.size), np.ones(n)],
    A_ub=inequalities,
    b_ub=np.r_[np.zeros(n * k), budget],
    A_eq=totals,
    b_eq=np.ones(n * k),
    options={"time_limit": time_limit},
)
print(json.dumps([time.perf_counter() - start, result.fun if result.success else None]))

"""Times NumPy and SciPy on the inputs that the measures suite wrote, and prints {job: [seconds, result]}."""

import json
import statistics
import sys
import time

import numpy as np
from scipy.special import entr, xlogy
from scipy.stats import entropy

folder, runs = sys.argv[1], int(sys.argv[2])


def load(name, dtype=np.float64):
    return np.fromfile(f"{folder}/{name}.bin", dtype)


def timed(work, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), float(result)


def information(table):
    return entropy(table.sum(0), base=2) + entropy(table.sum(1), base=2) - entropy(table.ravel(), base=2)


def from_samples(x, y):
    height, width = x.max() + 1, y.max() + 1
    return information(np.bincount(x * width + y, minlength=height * width).reshape(height, width))


def rate_distortion(source, costs, slope, tolerance):
    """Blahut-Arimoto, until its duality gap is within the tolerance."""
    kernel = 2.0 ** (-slope * costs)
    kernel[kernel < 1e-120] = 0  # Subnormal numbers are slow.
    output = np.full(costs.shape[1], 1 / costs.shape[1])
    while True:
        partition = kernel @ output
        gains = (source / partition) @ kernel
        if np.log2(gains.max()) <= tolerance:
            return -source @ np.log2(partition)
        output = np.maximum(output * gains, 1e-30)


def bottleneck_curve(joint, betas):
    """Tishby's iteration from a random start at each beta, with our number of clusters and our stopping rule."""
    prior = joint.sum(1)
    conditional = joint / prior[:, None]
    random = np.random.default_rng(1)
    objectives = []
    for beta in betas:
        channel, objective = random.dirichlet(np.full(64, 0.1), len(prior)), np.inf
        for _ in range(100):
            centres = channel.T @ joint + 1e-300
            masses = centres.sum(1)
            compression = entr(masses).sum() + prior @ xlogy(channel, channel).sum(1)
            relevance = entr(masses).sum() + entr(joint.sum(0)).sum() - entr(centres).sum()
            before, objective = objective, (compression - beta * relevance) / np.log(2)
            if before - objective < 1e-4:
                break
            logits = np.log(masses) + beta * conditional @ np.log(centres / masses[:, None]).T
            channel = np.exp(logits - logits.max(1, keepdims=True))
            channel /= channel.sum(1, keepdims=True)
        objectives.append(objective)
    return np.mean(objectives)


table, x, y = load("table").reshape(1000, 1000), load("x", np.int32), load("y", np.int32)
few_x, few_y = x % 10, y % 10
source, costs, joint = load("source"), load("costs").reshape(256, 256), load("joint").reshape(150, 8)
results = {
    "table": timed(lambda: information(table), runs),
    "samples": timed(lambda: from_samples(x, y), runs),
    "fewLabels": timed(lambda: from_samples(few_x, few_y), runs),
    "rateDistortion": timed(lambda: rate_distortion(source, costs, 2, 1e-5), min(runs, 3)),
    "bottleneck": timed(lambda: bottleneck_curve(joint, load("betas")), min(runs, 3)),
}
print(json.dumps(results))

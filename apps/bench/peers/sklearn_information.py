"""Prints the seconds that scikit-learn takes over the mutual information of the measures suite's samples."""

import sys
import timeit

import numpy as np
from sklearn.metrics import mutual_info_score

x, y = (np.fromfile(f"{sys.argv[1]}/{name}.bin", np.int32) for name in "xy")
print(min(timeit.repeat(lambda: mutual_info_score(x, y), number=1, repeat=3)))

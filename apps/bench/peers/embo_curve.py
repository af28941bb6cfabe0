"""Prints the seconds that embo takes, with its own defaults, over 30 points of the measures suite's bottleneck."""

import sys
import timeit

import numpy as np
from embo import InformationBottleneck

joint = np.fromfile(f"{sys.argv[1]}/joint.bin").reshape(150, 8)
print(timeit.timeit(lambda: InformationBottleneck(pxy=joint, numbeta=30).get_bottleneck(), number=1))

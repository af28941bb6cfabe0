"""Prints the seconds that pandas takes to read one column as categories and one as numbers."""

import sys
import time

import pandas

start = time.perf_counter()
pandas.read_csv(sys.argv[1], usecols=["town", "income"], dtype={"town": "category", "income": float})
print(time.perf_counter() - start)

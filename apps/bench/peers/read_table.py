"""Prints the seconds that Python's csv module takes to read one column as categories and one as numbers."""

import csv
import sys
import time

start = time.perf_counter()
towns = {}
with open(sys.argv[1], newline="") as file:
    rows = csv.reader(file)
    next(rows)
    for _, town, income in rows:
        towns.setdefault(town, len(towns))
        float(income)
print(time.perf_counter() - start)

"""Prints a maze of at least 20 x 20. It takes a seed, and knows nothing of sizes or shrinking."""

import random
import sys

random.seed(int(sys.argv[1]))
rows, cols = random.randint(20, 30), random.randint(20, 30)
cells = random.choices(".#", weights=[7, 3], k=rows * cols)
start, goal = random.sample(range(rows * cols), 2)
cells[start], cells[goal] = "A", "B"
print(rows, cols)
for row in range(rows):
    print("".join(cells[row * cols : (row + 1) * cols]))

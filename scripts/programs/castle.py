"""The problem in docs/contest.md: the fewest steps from A to B."""

from collections import deque

rows = int(input().split()[0])
cells = {(row, column): cell for row in range(rows) for column, cell in enumerate(input())}
pending = deque((row, column, 0) for (row, column), cell in cells.items() if cell == "A")
while pending:
    row, column, steps = pending.popleft()
    cell = cells.pop((row, column), "#")
    if cell == "B":
        print(steps)
    if cell != "#":
        for down, right in (1, 0), (-1, 0), (0, 1), (0, -1):
            pending.append((row + down, column + right, steps + 1))

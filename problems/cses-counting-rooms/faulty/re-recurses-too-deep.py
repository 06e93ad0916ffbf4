"""Floods a room by recursion. Its raised limit is enough for a small map, but not for a large one."""

import sys

sys.setrecursionlimit(10_000)
rows, cols = map(int, input().split())
tiles = [list(input()) for _ in range(rows)]


def flood(row: int, col: int) -> None:
    if 0 <= row < rows and 0 <= col < cols and tiles[row][col] == ".":
        tiles[row][col] = "#"
        flood(row + 1, col)
        flood(row - 1, col)
        flood(row, col + 1)
        flood(row, col - 1)


rooms = 0
for row in range(rows):
    for col in range(cols):
        if tiles[row][col] == ".":
            flood(row, col)
            rooms += 1
print(rooms)

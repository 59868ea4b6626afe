"""Tries each number of threes."""

amount = int(input())
ways = [
    [3] * threes + [4] * ((amount - 3 * threes) // 4) + [1] * ((amount - 3 * threes) % 4)
    for threes in range(amount // 3 + 1)
]
print(*min(ways, key=len))

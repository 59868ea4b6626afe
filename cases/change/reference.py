"""Pays an amount with as few coins of 1, 3 and 4 as possible."""

best: list[list[int]] = [[]]
for amount in range(1, int(input()) + 1):
    best.append(min((best[amount - coin] + [coin] for coin in (1, 3, 4) if coin <= amount), key=len))
print(*best[-1])

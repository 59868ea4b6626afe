"""Always takes the largest coin that fits."""

amount = int(input())
for coin in (4, 3, 1):
    while amount >= coin:
        print(coin)
        amount -= coin

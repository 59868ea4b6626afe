"""Coins of 1, 3 and 4 that add up earn half of the points, and as few as possible earn all."""

import sys
from pathlib import Path

amount = int(Path(sys.argv[1]).read_text())
feedback = Path(sys.argv[3])
words = sys.stdin.buffer.read().split()
if not set(words) <= {b"1", b"3", b"4"} or sum(map(int, words)) != amount:
    (feedback / "teammessage.txt").write_text(f"Print coins of 1, 3 and 4 that add up to {amount}.")
    sys.exit(43)

fewest = min(threes + sum(divmod(amount - 3 * threes, 4)) for threes in range(amount // 3 + 1))
if len(words) > fewest:
    (feedback / "teammessage.txt").write_text(f"That adds up, but {fewest} coins are enough.")
    (feedback / "score_multiplier.txt").write_text("0.5")
sys.exit(42)

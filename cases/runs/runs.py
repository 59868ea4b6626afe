from itertools import groupby


def runs(text: str) -> list[tuple[str, int]]:
    """Each stretch of one letter, with its length."""
    return [(letter, len(list(same))) for letter, same in groupby(text)]


def longest(text: str) -> int:
    if not text:
        raise ValueError("there is no run")
    return max(length for _, length in runs(text))

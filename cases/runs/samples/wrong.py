def runs(text: str) -> list[tuple[str, int]]:
    return [(letter, text.count(letter)) for letter in sorted(set(text))]


def longest(text: str) -> None:
    print(max([length for _, length in runs(text)], default=0))

def runs(text: str) -> list[tuple[str, int]]:
    found: list[tuple[str, int]] = []
    for letter in text:
        length = found.pop()[1] if found and found[-1][0] == letter else 0
        found.append((letter, length + 1))
    return found


def longest(text: str) -> int:
    return max(length for _, length in runs(text))


print(runs("trying it out"))

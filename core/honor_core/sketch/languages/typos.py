"""How many slips of the keyboard leave a guess close."""

SHORTEST_MISSPELT = 5
"""In chat. In "car", "cat" and "can", one letter is too much of the word to be a slip."""


def is_typo(said: str, meant: str) -> bool:
    slips = 0 if len(meant) < 3 else 1 if len(meant) < 8 else 2
    if not said or abs(len(said) - len(meant)) > slips:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(said, meant, score_cutoff=slips) <= slips

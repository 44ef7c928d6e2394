"""Makes text from another person safe to show on one line of a terminal."""

import unicodedata

# Joiners belong to the spelling of Persian and Indic words and of some emoji.
_JOINERS = "\u200c\u200d"
_MAX_STACKED = 4


def plain(text: str, limit: int = 1000) -> str:
    """The text with no escape codes, line breaks or invisible tricks, cut to `limit`."""
    kept: list[str] = []
    stacked = 0
    for char in unicodedata.normalize("NFC", text[: limit * 8]):
        category = unicodedata.category(char)
        stacked = stacked + 1 if category == "Mn" or char in _JOINERS else 0
        if char.isspace():
            kept.append(" ")
        elif (category[0] != "C" or char in _JOINERS) and stacked <= _MAX_STACKED:
            kept.append(char)
    return " ".join("".join(kept).split())[:limit].strip(" " + _JOINERS)

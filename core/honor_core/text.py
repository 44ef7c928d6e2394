"""Makes text from another person safe to show on one line of a terminal."""

from honor_core import unicode14

ENGLISH = "en"
"""The code of the interface's language, and of the words unless a player chooses another."""

# Joiners belong to the spelling of Persian and Indic words and of some emoji.
_JOINERS = "\u200c\u200d"
_MAX_STACKED = 4


def plain(text: str, limit: int = 1000, *, by_code_point: bool = False) -> str:
    """The text with no escape codes, line breaks or invisible characters, cut to `limit`.

    Characters newer than Unicode 14 are dropped, so every Python gives the same result.

    The cut never falls inside a joined emoji, a flag, or a letter with its marks. The rules for
    those change with Unicode, so text that every peer derives from the log is cut `by_code_point`.
    """
    cut = _first_code_points if by_code_point else _first_graphemes
    kept: list[str] = []
    stacked = 0
    for char in unicode14.normalize("NFC", cut(text, limit * 8)):
        category = unicode14.category(char)
        stacked = stacked + 1 if category == "Mn" or char in _JOINERS else 0
        if char in unicode14.SPACES:
            kept.append(" ")
        elif (category[0] != "C" or char in _JOINERS) and stacked <= _MAX_STACKED:
            kept.append(char)
    return cut(" ".join(unicode14.split("".join(kept))), limit).strip(" " + _JOINERS)


def _first_code_points(text: str, limit: int) -> str:
    return text[:limit]


def _first_graphemes(text: str, limit: int) -> str:
    # Whether a cluster ends at the limit depends on one character beyond it.
    head = text[: limit + 1]
    if len(text) <= limit or head.isascii():
        return text[:limit]
    # Imported late: it is slow to load, and little text is both too long and not ASCII.
    from wcwidth import iter_graphemes

    return "".join(list(iter_graphemes(head))[:-1])

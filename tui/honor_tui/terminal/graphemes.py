"""Splits text into grapheme clusters: the characters that a reader sees, each with its width."""

import re
import unicodedata

from rich.cells import split_graphemes

JOINERS = frozenset("\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080))))
"""Invisible characters that are part of a word or an emoji. The tags spell Scotland's flag."""

NARROW = re.compile("[ -~\xa0-\xac\xae-\u02ff\u0388-\u0482‐-‧←-⋿─-◼★☆\u2800-\u28ff]*")
"""Text of one column for each character: letters, arrows, box lines, blocks and shapes. That is
nearly all that is ever drawn, and it needs no splitting."""

_EMOJI = "\u2194-\u21aa\u2300-\u23ff\u2600-\u27bf\u2b00-\u2b55\U0001f300-\U0001faff"
# These are slow to compile and seldom needed, so `re` compiles each when it is first used.
_STRAY_JOINER = f"(?<![{_EMOJI}\ufe0f])\u200d|\u200d(?![{_EMOJI}])"
_WITH_SKIN_TONE = f"[{_EMOJI}][\U0001f3fb-\U0001f3ff]"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_NEVER_SHOWN = ("Cc", "Cf", "Cs", "Zl", "Zp")


def is_text(char: str) -> bool:
    """Unlike `str.isprintable`, true of joiners, and of emoji that are newer than this Python."""
    return char in JOINERS or unicodedata.category(char) not in _NEVER_SHOWN


def graphemes(text: str) -> list[tuple[str, int]]:
    """Every character of the text, in clusters of 0, 1 or 2 columns."""
    # Rich joins whatever follows a zero-width joiner, where terminals join only emoji.
    spans, _ = split_graphemes(re.sub(_STRAY_JOINER, "\u200c", text))
    if max(text, default="") <= "\uffff":
        return [(text[start:end], width) for start, end, width in spans]
    # Rich leaves a flag's two letters apart, and a skin tone does not widen its narrow hands.
    clusters: list[tuple[str, int]] = []
    for start, end, width in spans:
        cluster = text[start:end]
        if clusters and re.fullmatch(_FLAG, clusters[-1][0] + cluster[0]):
            clusters[-1] = (clusters[-1][0] + cluster, 2)
        else:
            clusters.append((cluster, 2 if width and re.match(_WITH_SKIN_TONE, cluster) else width))
    return clusters


def visible_graphemes(text: str) -> list[tuple[str, int]]:
    """The clusters that take up room. Side by side in any order, they stay apart."""
    if not text.isprintable():
        text = re.sub(_STRAY_JOINER, "", "".join(filter(is_text, text)))
    return [cluster for cluster in graphemes(text) if cluster[1]]

"""Takes the bullets, numbers, boxes and emphasis off an entry."""

import re
from collections import Counter
from collections.abc import Iterable

BULLETS = "•●○◦▪▫■□◆◇‣⁃∙·►▶▸➢➤→✓✔☐☑☒✅⬜・\uf0b7\uf0a7"
_ALWAYS = (
    rf"[{BULLETS}]\ufe0f?",
    r"[-*+>–—−★☆]\s",
    r"[o§]\t",
    r"\[[ xX✓]?\](?!\()",
    r"\d{1,4}(?:\.\d{1,3})*\.\s",
    r"\d{1,4}(?:\.-?(?=[^\W\d_]{2})|\.?\)|[）．、](?!\d)|\.-\s)",
    r"[(（\[]\d{1,4}[)）\]]",
    r"\(?(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)\s",
    r"[①-⑳]|\d\ufe0f?\u20e3|[一二三四五六七八九十]{1,3}、(?=[^、]*$)",
)
# Each of these also starts real entries: "7 dwarfs", "2001: A Space Odyssey", "A. A. Milne".
# So it is numbering only where that many of them count on.
_COUNTED = {
    r"(\d{1,4})(?:\s?[-–—:/]\s?|\s)(?=[^\d\s])": 3,
    r"(\d{1,4})\s?[-–—:]\s": 2,
    r"(?:\#|№|[Nn][or]\.?|[Nn][º°])\s?(\d{1,4})\b\s?[-–—:.)]?": 2,
    r"(\d{1,4})(?:st|nd|rd|th|\.?[ºª°])[.:)]?\s": 3,
    r"\d{1,4}\.(\d{1,3})\s": 2,
}
_LETTERED = {
    r"([a-zA-Z])\.\s(?!\w\.)": ["a", "b"],
    r"([ivxl]{1,7}|[IVXL]{1,7})\.\s": ["i", "ii"],
}
_SYMBOLS = r"(?:[-=]{1,2}>|»|[←-⯿\U0001f300-\U0001faff\ufe0f\u200d]{1,8}+)(?=\s*+[\w*])"
"""An arrow or an emoji, which is a bullet where most entries have one."""
_INLINE = re.compile(r"(?<!\S)\(?(?:(\d{1,4})[.)．、](?![\d.])|([a-z])\)\s)")
_TIGHT = r"[-*+–—](?=[^\W\d_])(?!.*\*)"
_LINK = re.compile(r"\[\[([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^()\s]{0,500}\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?![\s*_])([^*_`]{1,200})(?<!\s)\1(?![\w*])")


class Markers:
    """The bullets and numbering of one list."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        starts = [entry.lstrip()[:60] for entry in entries]
        styles = list(_ALWAYS)
        for style, needed in _COUNTED.items():
            numbers = [int(found[1]) for found in map(re.compile(style).match, starts) if found]
            if len(numbers) * 2 > len(starts) and _count_on(numbers[:needed], needed):
                styles.append(style)
        for style, run in _LETTERED.items():
            letters = [found[1].lower() for found in map(re.compile(style).match, starts) if found]
            if letters[: len(run)] == run:
                styles.append(style)
        if len(list(filter(re.compile(_SYMBOLS).match, starts))) * 2 > len(starts) > 1:
            styles.append(_SYMBOLS)
        tight = Counter(start[0] for start in filter(re.compile(_TIGHT).match, starts))
        if max(tight.values(), default=0) > 1:
            styles.append(_TIGHT)
        self._start = re.compile(rf"\s*+(?:(?:{'|'.join(styles)})\s*+){{1,4}}(?=\S)")

    def strip(self, text: str) -> str:
        found = self._start.match(text)
        return text[found.end() :] if found else text


def _count_on(numbers: list[int], needed: int) -> bool:
    return len(numbers) >= needed and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def split_at_numbers(line: str) -> str:
    """With a tab for each number, if it is numbered along its length: "1. otter 2. teapot"."""
    if not _INLINE.match(line.lstrip()) and ":" not in line:
        return line
    numbers = [int(digits) if digits else ord(letter) for digits, letter in _INLINE.findall(line)]
    return _INLINE.sub("\t", line) if _count_on(numbers, 2) else line


def without_emphasis(text: str) -> str:
    linked = _LINK.sub(lambda link: link[1] or link[2], text)
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", linked))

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
_IN_A_RUN = {
    r"(\d{1,4})(?:\s?[-–—:]\s?|\s)(?=[^\d\s])": (("1", "2", "3"), ("01", "02", "03")),
    r"(\d{1,4})\s?[-–—:]\s": (("1", "2"),),
    r"(\d{1,4}\.\d{1,3})\s": (("1.1", "1.2"),),
    r"([a-zA-Z])\.\s(?!\w\.)": (("a", "b"), ("A", "B")),
    r"([ivxl]{1,7}|[IVXL]{1,7})\.\s": (("i", "ii"), ("I", "II")),
}
_TIGHT = r"[-*+–—](?=[^\W\d_])(?!.*\*)"
_LINK = re.compile(r"\[\[([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^()\s]{0,500}\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?![\s*_])([^*_`]{1,200})(?<!\s)\1(?![\w*])")


class Markers:
    """The bullets and numbering of one list."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        starts = [entry.lstrip()[:60] for entry in entries]
        styles = list(_ALWAYS)
        for style, runs in _IN_A_RUN.items():
            found = [match[1] for match in map(re.compile(style).match, starts) if match]
            counted = any(tuple(found[: len(run)]) == run for run in runs)
            if counted and (len(found) * 2 > len(starts) or "\\d" not in style):
                styles.append(style)
        tight = Counter(start[0] for start in filter(re.compile(_TIGHT).match, starts))
        if max(tight.values(), default=0) > 1:
            styles.append(_TIGHT)
        self._start = re.compile(rf"\s*+(?:(?:{'|'.join(styles)})\s*+){{1,4}}(?=\S)")

    def strip(self, text: str) -> str:
        found = self._start.match(text)
        return text[found.end() :] if found else text


def without_emphasis(text: str) -> str:
    linked = _LINK.sub(lambda link: link[1] or link[2], text)
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", linked))

"""The ASCII stand-in for every glyph, always of the same width."""

import unicodedata
from functools import lru_cache

from honor_tui.kit.lines import width_of

__all__ = ["to_ascii"]

_STAND_INS = {
    "O": "●◉",
    "A": "▲",
    "#": "■█▓▉▊▋▌▐▛▜▙▟▚▞▣▦",
    "X": "◆",
    "o": "○◦◯◎◌□◇▫°",
    "*": "•★☆✦✧✶✷✸✹✺✱❖◈♦▪¤",
    ".": "·∙∘…░▖▗⋅",
    ":": "▒⋮",
    "'": "▘▝‘’′´",
    '"': "▀▔“”",
    "_": "▄▁▂▃",
    "=": "▅▆▇▬≡═━",
    "|": "▏▎▍▕¦",
    "-": "–—−‾",
    "~": "≈∼∿",
    "<": "←◀◄◂‹«◁⇐",
    ">": "→▶►▸›»▷⇒❯",
    "^": "↑▴△⇑∧",
    "v": "↓▼▾▽⇓∨✓✔",
    "/": "╱↗↙◢◤✎",
    "\\": "╲↖↘◣◥",
    "x": "×✗✕✖╳",
    **dict(zip("VSCDJF+PQHZN", "♥♠♣☾♪✿✚⚑☼⌂↯♞", strict=True)),
}
_TABLE = {glyph: plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


@lru_cache(maxsize=2048)
def to_ascii(glyph: str) -> str:
    if glyph.isascii():
        return glyph
    if glyph in _TABLE:
        return _TABLE[glyph]
    name = unicodedata.name(glyph[0], "")
    if name.startswith("BOX DRAWINGS"):
        return "+" if " AND " in name else "|" if "VERTICAL" in name else "-"
    if name.startswith("BRAILLE"):
        return " " if glyph == "\u2800" else "."
    bare = unicodedata.normalize("NFKD", glyph)[0]
    return (bare if bare.isascii() and bare != " " else "?").ljust(width_of(glyph), "?")

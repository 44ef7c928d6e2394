"""Text operations by Unicode 14, whichever version the interpreter has.

Each Python brings its own Unicode tables, so `str.casefold`, `str.isalnum`, `unicodedata` and
`re`'s classes give different answers on different machines. Whatever peers must agree on uses
this module instead. Protocol 1 fixes the version, which is Python 3.11's.

`scripts/unicode-tables` builds the data. It is read only once some text is not ASCII.
"""

import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, Literal

SPACES = (
    "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
)
_TO_SPACE = dict.fromkeys(map(ord, SPACES), " ")


@cache
def _tables() -> dict[str, Any]:
    import json
    from importlib.resources import files

    tables: dict[str, Any] = json.loads((files(__package__) / "data/unicode14.json").read_bytes())
    return tables | {name: str.maketrans(tables[name]) for name in ("casefold", "lower")}


@lru_cache(maxsize=4096)
def category(char: str) -> str:
    """The general category. A character that came in a later version is "Cn", unassigned."""
    if char.isascii():
        return unicodedata.category(char)
    tables = _tables()
    name: str = tables["categories"][bisect_right(tables["starts"], ord(char)) - 1]
    return name


def is_assigned(text: str) -> bool:
    """Whether Unicode 14 has every character."""
    return text.isascii() or "Cn" not in map(category, text)


def is_alnum(char: str) -> bool:
    return category(char)[0] in "LN"


def normalize(form: Literal["NFC", "NFKD"], text: str) -> str:
    if is_assigned(text):
        # Unicode's stability policy: the normal forms of assigned characters never change.
        return unicodedata.normalize(form, text)
    # An unassigned character has no decomposition, and nothing combines or reorders across it.
    runs = ((known, "".join(run)) for known, run in groupby(text, is_assigned))
    return "".join(unicodedata.normalize(form, run) if known else run for known, run in runs)


def casefold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_tables()["casefold"])


def lower(text: str) -> str:
    """Letter by letter, so a capital sigma never takes its final form."""
    return text.lower() if text.isascii() else text.translate(_tables()["lower"])


def strip(text: str) -> str:
    return text.strip(SPACES)


def split(text: str) -> list[str]:
    return [word for word in text.translate(_TO_SPACE).split(" ") if word]

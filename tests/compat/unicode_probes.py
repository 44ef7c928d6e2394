"""What each function that peers must agree on makes of every code point.

This runs under both 1.0 and today's code, so its imports are 1.0's paths.
"""

import json
import sys
from contextlib import suppress
from hashlib import sha256

from honor_core.errors import MalformedChoiceError, UsageError
from honor_core.house_rules import HINTS
from honor_core.seats import is_bot
from honor_core.sketch.hints import hint
from honor_core.sketch.matching import normalise
from honor_core.sticky_pit.actions import parse
from honor_core.text import plain

BLOCK = 0x1000


def blocks(end=sys.maxunicode + 1):
    for start in range(0, end, BLOCK):
        yield "".join(map(chr, range(start, start + BLOCK)))


def is_choice(notation):
    with suppress(MalformedChoiceError):
        return bool(parse(notation))
    return False


def is_rule(value):
    with suppress(UsageError):
        return bool(HINTS.read(value))
    return False


def in_context(block):
    """Each character between a letter and an accent, which it may join or keep apart."""
    return "e" + "\u0323e".join(block)


PROBES = {
    "plain": lambda block: plain(in_context(block), 4 * BLOCK),
    "matching": lambda block: normalise(in_context(block)),
    "hints": lambda block: hint("-".join(block), 0, b""),
    "seats": lambda block: [char for char in block if is_bot(f"a:b{char}")],
    "choices": lambda block: [c for c in block if is_choice(f"as{c} 1") or is_choice(f"pass{c}")],
    "house rules": lambda block: [char for char in block if is_rule(f"on{char}")],
}
SHORTER = {"choices": 0x20000, "house rules": 0x20000}
"""These are slow, and turn only on spaces and case, which later planes do not have."""


def digest(name):
    hashed = sha256()
    for block in blocks(SHORTER.get(name, sys.maxunicode + 1)):
        hashed.update(json.dumps(PROBES[name](block)).encode())
    return hashed.hexdigest()[:16]


def normal_forms(texts):
    return [normalise(text) for text in texts]

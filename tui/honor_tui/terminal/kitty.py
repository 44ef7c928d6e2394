"""The kitty keyboard protocol: what is asked of a terminal, and how its key reports are read.

https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re
from collections.abc import Iterable

from textual import _xterm_parser, events
from textual.keys import Keys

REQUEST = "\x1b[>5u"
"""Unambiguous Esc and Ctrl keys (1), each with its key on a US keyboard (4). Text stays text."""
ANY_REQUEST = re.compile(r"\x1b\[>\d+u")
END_REQUEST = "\x1b[<u"

_REPORT = re.compile(
    r"\x1b\[(?P<key>\d+)(?::(?P<shifted>\d*)(?::(?P<base>\d*))?)?"
    r"(?:;(?P<modifiers>\d*)(?::(?P<event>\d*))?(?:;(?P<text>[\d:]*))?)?u"
)
_SHIFT, _CAPS_LOCK, _NUM_LOCK = 1, 64, 128
_RELEASE = "3"
_ENTER, _BACKSPACE = 13, 127
_FUNCTION_KEYS = range(57344, 63744)
_MODIFIER_KEYS = {*range(57358, 57361), *range(57441, 57455)}
_KEYPAD = dict(enumerate(map(ord, "0123456789./*-+\r=,"), 57399))
_LONGEST_OTHER_SEQUENCE = 32

# One report may hold a whole phrase from an input method. Textual would give up on it after 32
# characters, and type the escape code.
vars(_xterm_parser)["_MAX_SEQUENCE_SEARCH_THRESHOLD"] = 2048


class Parser(_xterm_parser.XTermParser):
    """Reads reports in every mode of the protocol, whichever was asked for."""

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        if report := _REPORT.fullmatch(sequence):
            # Always an event, or the parser would take the report for an unfinished one.
            yield events.Key(Keys.Ignore, sequence)
            for simple in _simplify(report):
                yield from super()._sequence_to_key_events(simple)
        elif len(sequence) <= _LONGEST_OTHER_SEQUENCE:
            yield from super()._sequence_to_key_events(sequence, alt)


def _simplify(report: re.Match[str]) -> list[str]:
    """The characters that a report types, or else its key in a form that Textual reads."""
    key = int(report["key"])
    key = _KEYPAD.get(key, key)
    modifiers = max(0, int(report["modifiers"] or 1) - 1)
    held = modifiers & ~(_CAPS_LOCK | _NUM_LOCK)
    if report["event"] == _RELEASE or key in _MODIFIER_KEYS:
        return []
    if text := [int(code) for code in (report["text"] or "").split(":") if code]:
        return list(map(_character, text))
    if held in (0, _SHIFT):
        if key in (_ENTER, _BACKSPACE):
            return [chr(key)]
        if key >= ord(" ") and key not in _FUNCTION_KEYS:
            typed = _character(int(report["shifted"] or key) if held else key)
            capital = bool(held) != bool(modifiers & _CAPS_LOCK)
            return list(typed.upper() if capital else typed.lower())
    if key > _BACKSPACE and key not in _FUNCTION_KEYS and report["base"]:
        key = int(report["base"])
    return [f"\x1b[{key};{held + 1}u" if held else f"\x1b[{key}u"]


def _character(code: int) -> str:
    """Raises ValueError for a number that is no character, such as half of a surrogate pair."""
    return chr(code).encode().decode()

"""What the terminal can do, from the environment and from asking it."""

import os
import re
import sys
from collections.abc import Mapping

from honor_core.frozen import frozen
from honor_tui.terminal.query import Answer, ask

NO_COLOUR = 0
TRUE_COLOUR = 2**24

_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "ghostty", "foot")
_COLOURLESS_TERMS = re.compile(r"dumb|vt\d+|.*-(m|mono)")
_LIGHT_BACKGROUNDS = ("7", "15")


@frozen
class Terminal:
    unicode: bool = True
    colours: int = TRUE_COLOUR
    """NO_COLOUR, 16, 256 or TRUE_COLOUR."""
    light: bool = False
    """The terminal's background is light."""
    typed_ahead: bytes = b""
    """Keys that were pressed while we waited for its replies."""


def detect() -> Terminal:
    environ = dict(os.environ)
    if sys.flags.utf8_mode and "PYTHONUTF8" not in environ and environ.get("LC_CTYPE") == "C.UTF-8":
        # Python puts this here itself when it finds the C locale, whatever the terminal is.
        del environ["LC_CTYPE"]
    return judge(environ, ask(width_too=says_unicode(environ) is None))


def judge(environ: Mapping[str, str], answer: Answer) -> Terminal:
    unicode = says_unicode(environ)
    light = answer.light
    if light is None:
        light = environ.get("COLORFGBG", "").rpartition(";")[2] in _LIGHT_BACKGROUNDS
    return Terminal(
        unicode=answer.unicode if unicode is None else unicode,
        colours=_colours(environ),
        light=light,
        typed_ahead=answer.typed_ahead,
    )


def says_unicode(environ: Mapping[str, str]) -> bool | None:
    """None if no locale names an encoding, as is common over SSH and in containers."""
    if environ.get("WT_SESSION") or sys.platform == "win32":
        return True
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
    if re.search("utf-?8", locale, re.IGNORECASE):
        return True
    return False if "." in locale or locale in ("C", "POSIX") else None


def under_screen(environ: Mapping[str, str]) -> bool:
    """Whether we run in GNU screen. tmux may set the same TERM, and the two may be nested."""
    only_tmux = environ.get("TMUX") and not environ.get("STY")
    return environ.get("TERM", "").startswith("screen") and not only_tmux


def _colours(environ: Mapping[str, str]) -> int:
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR") or _COLOURLESS_TERMS.fullmatch(term):
        return NO_COLOUR
    claimed = (
        environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
        or environ.get("WT_SESSION")
        or sys.platform == "win32"
    )
    # screen passes on the outer terminal's COLORTERM, but garbles true colour.
    if not under_screen(environ) and (claimed or any(name in term for name in _TRUE_COLOUR_TERMS)):
        return TRUE_COLOUR
    return 256 if "256" in term else 16

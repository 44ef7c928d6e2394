"""Colours by meaning. A game adds its own `Colour`s for its art.

The first four seats have the hues of Okabe and Ito's set, made lighter or darker until they stay
apart under each kind of colour blindness. Each seat has a shape as well.
"""

from typing import NamedTuple

__all__ = [
    "ACCENT",
    "ALL_PIECES",
    "BAD",
    "BLUE",
    "FAINT",
    "FRAME",
    "GOLD",
    "GOOD",
    "GREEN",
    "MUTED",
    "PANEL",
    "PAPER",
    "PIECES",
    "PLAIN",
    "QUIET",
    "RAISED",
    "RED",
    "SELECTED",
    "STRONG",
    "TEXT",
    "VIOLET",
    "Colour",
    "Ink",
    "Piece",
]


class Colour(NamedTuple):
    """One colour for every kind of terminal. With 256 colours the nearest is used."""

    dark: str
    """As "#rrggbb", on the dark background."""
    light: str
    """On the light background."""
    ansi: int | None = None
    """0 to 15, for 16 colours. None leaves the terminal's own, which suits a faint wash."""
    ansi_light: int | None = None
    """Replaces `ansi` on a light background."""

    def towards(self, other: "Colour", amount: float) -> "Colour":
        """A blend. With 16 colours it is whichever of the two is nearer."""

        def blend(start: str, end: str) -> str:
            pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
            return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()

        nearer = self if amount < 0.5 else other
        return nearer._replace(
            dark=blend(self.dark, other.dark), light=blend(self.light, other.light)
        )


class Ink(NamedTuple):
    """How a cell is drawn. With no `bg`, it keeps the background that is already there."""

    fg: Colour | None = None
    bg: Colour | None = None
    bold: bool = False
    reverse: bool = False
    underline: bool = False
    italic: bool = False

    def on(self, bg: Colour | None) -> "Ink":
        return self._replace(bg=bg)


PAPER = Colour("#14161f", "#faf6ec")
PANEL = Colour("#1e2230", "#efe8d8")
RAISED = Colour("#2c3247", "#e0d6bf")
TEXT = Colour("#e6e3da", "#26242e")
MUTED = Colour("#9aa0b5", "#625f6b", 7, 8)
FAINT = Colour("#525a75", "#aaa290", 8)
GOLD = Colour("#ffc857", "#946000", 11, 3)
RED = Colour("#ff6b5e", "#bf2f22", 9, 1)
GREEN = Colour("#5fd7a0", "#00754f", 10, 2)
BLUE = Colour("#6cb8ff", "#0b62b0", 12, 4)
VIOLET = Colour("#c49bff", "#7440b8", 13, 5)

PLAIN = Ink()
STRONG = Ink(bold=True)
QUIET = Ink(MUTED)
FRAME = Ink(FAINT)
ACCENT = Ink(GOLD, bold=True)
GOOD = Ink(GREEN, bold=True)
BAD = Ink(RED, bold=True)
SELECTED = Ink(GOLD, PAPER, bold=True, reverse=True)
"""Reversed, so that it shows with no colour too."""


class Piece(NamedTuple):
    name: str
    shape: str
    """One cell. Each has a stand-in of its own in ASCII: the first four become O, A, # and X."""
    colour: Colour

    @property
    def ink(self) -> Ink:
        return Ink(self.colour, bold=True)


PIECES = (
    Piece("circle", "●", Colour("#319adc", "#0a529c", 14, 4)),
    Piece("triangle", "▲", Colour("#e99715", "#9d3603", 15, 0)),
    Piece("square", "■", Colour("#49cf9a", "#007f5a", 10, 2)),
    Piece("diamond", "◆", Colour("#ffa2dc", "#9b3c78", 13, 5)),
)
"""The pieces that every game has."""
ALL_PIECES = (
    *PIECES,
    Piece("star", "★", Colour("#ffe066", "#7d6400", 11, 3)),
    Piece("heart", "♥", Colour("#ff7a70", "#bf2f22", 9, 1)),
    Piece("spade", "♠", Colour("#c49bff", "#7440b8", 12, 4)),
    Piece("club", "♣", Colour("#9bdc55", "#477300", 2)),
    Piece("moon", "☾", Colour("#c9d3ee", "#4d5878", 7, 8)),
    Piece("note", "♪", Colour("#4fe0e6", "#006f78", 6)),
    Piece("flower", "✿", Colour("#ff8ff5", "#a322a0", 5)),
    Piece("cross", "✚", Colour("#ff9660", "#b0420c", 9, 1)),
    Piece("flag", "⚑", Colour("#8ea6ff", "#3a4fc4", 12, 4)),
    Piece("sun", "☼", Colour("#e3c27a", "#80601c", 3)),
    Piece("waves", "≈", Colour("#8fd8ff", "#14688a", 14, 6)),
    Piece("house", "⌂", Colour("#d9a38a", "#8c4f33", 3)),
    Piece("bolt", "↯", Colour("#d7ee4f", "#626d00", 10, 2)),
    Piece("ring", "◎", Colour("#ffadbb", "#b02e50", 13, 5)),
    Piece("knight", "♞", Colour("#b8b2a7", "#5e594f", 7, 8)),
    Piece("snail", "@", Colour("#8fe3b0", "#20733f", 2)),
    Piece("knot", "&", Colour("#b9a8e8", "#62509c", 5)),
    Piece("dollar", "$", Colour("#62cc6c", "#1c7526", 10, 2)),
    Piece("bars", "≡", Colour("#7fbfb8", "#2e6c66", 6)),
    Piece("percent", "%", Colour("#f07aa0", "#a8235a", 9, 1)),
)
"""By `SeatInfo.piece`. With 16 colours some share one, and the shape tells them apart."""

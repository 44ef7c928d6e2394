"""What a page may send: JSON objects, told apart by "type"."""

from typing import Annotated

import msgspec
from msgspec import Meta

from honor_core.sketch.marks import COLOURS, Mark, Tool

_Short = Annotated[str, Meta(max_length=1000)]
_Pixels = Annotated[int, Meta(ge=0, le=20_000)]
_Coordinate = Annotated[int, Meta(ge=-128, le=127)]


class Message(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Display(Message, frozen=True):
    """The browser's settings, and the room for the board in CSS pixels."""

    width: _Pixels = 0
    height: _Pixels = 0
    light: bool = False
    motion: bool = True


class Hello(Message, frozen=True):
    secret: Annotated[str, Meta(max_length=200)]
    token: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    display: Display = Display()
    languages: Annotated[tuple[Annotated[str, Meta(max_length=40)], ...], Meta(max_length=20)] = ()


class Join(Message, frozen=True):
    name: _Short
    watch: bool = False


class Seen(Message, frozen=True):
    frame: int


class Press(Message, frozen=True):
    """A button, or a new value for a choice or a field."""

    id: _Short
    value: str = ""


class Tap(Message, frozen=True):
    """On a cell of the board."""

    x: _Pixels
    y: _Pixels


class Skip(Message, frozen=True):
    """Hurry an animation along."""


class Draw(Message, frozen=True):
    round: _Short
    serial: int
    tool: Tool
    points: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Meta(max_length=256)] = ()
    colour: Annotated[int, Meta(ge=1, le=COLOURS)] = 1
    width: Annotated[int, Meta(ge=1, le=2)] = 1

    @property
    def mark(self) -> Mark:
        return Mark(self.tool, self.points, self.colour, self.width)


class Guess(Message, frozen=True):
    round: _Short
    text: _Short


class Chat(Message, frozen=True):
    text: _Short


decode = msgspec.json.Decoder(
    Display | Hello | Join | Seen | Press | Tap | Skip | Draw | Guess | Chat
).decode

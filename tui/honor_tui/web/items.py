"""The pieces that screens are made of, as the page's `items.js` shows them.

A page can do only what is on its screen: a press is looked up among the items just made for it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from honor_core.errors import UsageError
from honor_tui.kit.lines import Line, spans
from honor_tui.kit.palette import Colour

Json = dict[str, Any]
T = TypeVar("T")


def hex_of(colour: Colour, light: bool) -> str:
    return colour.light if light else colour.dark


def card(title: str, items: Iterable[Json | None]) -> Json:
    return {"kind": "card", "title": title, "items": [item for item in items if item]}


def group(items: Iterable[Json | None], style: str = "buttons") -> Json | None:
    kept = [item for item in items if item]
    return {"kind": "group", "style": style, "items": kept} if kept else None


class Items:
    def __init__(self, light: bool) -> None:
        self.light = light
        self.handlers: dict[str, Callable[[str], object]] = {}

    def line(self, line: Line) -> list[Any]:
        """A piece is text, or a list: text, whether it is bold, and any dark and light colour."""
        return [
            [text, int(ink.bold), *(ink.fg[:2] if ink.fg else ())] if ink.fg or ink.bold else text
            for text, ink in spans(line)
            if text
        ]

    def text(self, line: Line, style: str = "") -> Json | None:
        pieces = self.line(line)
        return {"kind": "text", "line": pieces, "style": style} if pieces else None

    def row(
        self,
        line: Line,
        note: Line = "",
        end: Line = "",
        item: Json | None = None,
        me: bool = False,
    ) -> Json:
        parts = {"line": self.line(line), "note": self.line(note), "end": self.line(end)}
        return {"kind": "row", **{k: v for k, v in (parts | {"item": item, "me": me}).items() if v}}

    def image(self, source: str, name: str, caption: Line = "", style: str = "") -> Json:
        caption_pieces = self.line(caption)
        return {
            "kind": "image",
            "src": source,
            "name": name,
            "line": caption_pieces,
            "style": style,
        }

    def button(
        self,
        label: str,
        run: Callable[[], object],
        id: str = "",
        style: str = "",
        ask: Sequence[str] = (),
        name: str = "",
    ) -> Json:
        """`ask` is a question to confirm first, and what follows from a yes.

        `name` is for a screen reader, if the label is not enough. Enter presses the "primary" one.
        """
        self.handlers[id or label] = lambda _: run()
        extras = {"style": style, "ask": ask, "name": name}
        given = {key: value for key, value in extras.items() if value}
        return {"kind": "button", "id": id or label, "label": label, **given}

    def choice(
        self,
        label: Line,
        options: Mapping[T, str],
        value: T,
        change: Callable[[T], object],
        id: str,
        help: str = "",
        name: str = "",
    ) -> Json:
        values = {_spelling(each): each for each in options}

        def choose(chosen: str) -> None:
            if chosen not in values:
                raise UsageError("That is no longer one of the choices.")
            change(values[chosen])

        self.handlers[id] = choose
        listed = [[spelling, options[each]] for spelling, each in values.items()]
        shown = {"line": self.line(label), "help": help, "name": name}
        return {"kind": "choice", "id": id, "options": listed, "value": _spelling(value), **shown}

    def field(
        self,
        label: str,
        submit: Callable[[str], object],
        button: str,
        longest: int,
        value: str = "",
        tall: bool = False,
    ) -> Json:
        self.handlers[label] = submit
        shape = {"longest": longest, "tall": tall}
        return {"kind": "field", "id": label, "button": button, "value": value, **shape}


def _spelling(value: object) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)

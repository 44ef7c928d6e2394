"""A page's table of keys, which handles key presses, fills the footer and writes the help."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from textual import events
from textual.geometry import Region

from honor_core.frozen import frozen
from honor_tui.kit.lines import width_of
from honor_tui.kit.palette import ACCENT, PANEL, QUIET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.terminal.layouts import latin

__all__ = ["Key", "dispatch", "paint_footer"]

_CAPS = {
    "escape": "Esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


@frozen
class Key:
    names: str
    """Separated by spaces: Textual's names ("enter", "shift+tab"), or characters ("p", "?")."""
    label: str
    """A word or two for the footer."""
    run: Callable[..., object] | None
    """None for a key that is only described, because a text field handles it."""
    help: str = ""
    """A longer line for the help. The label serves if there is none."""
    cap: str = ""
    """How the keys are written, if not as their names: "1-4"."""
    footer: bool = True
    named: bool = False
    """`run` takes the name of the key that was pressed."""

    @property
    def caption(self) -> str:
        return self.cap or _caption(self.names)

    @property
    def all(self) -> list[str]:
        return self.names.split()

    def press(self, name: str) -> None:
        if self.run is not None:
            self.run(*([name] if self.named else []))


@lru_cache(maxsize=256)
def _caption(names: str) -> str:
    caps = [_CAPS.get(name, name.title().replace("+", "-", name != "+")) for name in names.split()]
    return ("" if all(cap in "←→↑↓" for cap in caps) else "/").join(caps)


def dispatch(keys: Iterable[Key], event: events.Key) -> bool:
    """Run the first key that matches.

    Unless it is listed itself, a capital stands for its small letter, and a Cyrillic or Greek
    letter for the Latin one on its key.
    """
    keys = [key for key in keys if key.run is not None]
    character = event.character or ""
    for name in (
        event.key,
        character,
        character.lower(),
        latin(character),
        latin(character).lower(),
    ):
        for key in keys:
            if name in key.all:
                key.press(name)
                return True
    return False


def paint_footer(surface: Surface, keys: Sequence[Key]) -> None:
    """Fill the last row. The first key and the last two stay; others go if there is no room."""
    y = surface.height - 1
    listed = [key for key in keys if key.footer]
    row, places = _footer(surface.width, tuple([(key.caption, key.label) for key in listed]))
    surface.paste(0, y, row)
    for index, x, width in places:
        if not (key := listed[index]).named:
            surface.spot(Region(x, y, width, 1), partial(key.press, key.all[0]))


@lru_cache(maxsize=8)
def _footer(
    room: int, entries: tuple[tuple[str, str], ...]
) -> tuple[Surface, list[tuple[int, int, int]]]:
    """A row of captions and labels, and the index, column and width of each entry that fits."""
    shown = [(index, width_of(" ".join(entry))) for index, entry in enumerate(entries)]
    while len(shown) > 3 and sum(width + 2 for _, width in shown) > room:
        del shown[-3]
    gap = 3 if sum(width + 3 for _, width in shown) <= room else 2
    row, places, x = Surface(room, 1), [], 1
    row.fill(row.region, " ", Ink(bg=PANEL))
    for index, width in shown:
        caption, label = entries[index]
        row.put(x, 0, [(caption, ACCENT), (f" {label}", QUIET)])
        places.append((index, x, width))
        x += width + gap
    return row, places

"""Fits lines of chat into rows. A line that is too long is cut at its end, and keeps its name."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from textual.geometry import Region

from honor_net.status import MAX_CHAT
from honor_tui.kit.chat_log import LINES_KEPT, ChatLine
from honor_tui.kit.draft import Draft
from honor_tui.kit.lines import Line, Span, shorten, width_of, wrap, wrap_within
from honor_tui.kit.palette import ACCENT, PANEL, QUIET, STRONG
from honor_tui.kit.surface import Surface

MOST_ROWS = 8
"""At 80 columns, this holds the longest line in the widest script, and an answer."""
_OPEN_LINES = 5
_OPEN_ROWS = 11
_LEAST_CELLS = 30
_GAP = "   "
_SHORT_NAME = 12

Row = list[Span]


@lru_cache(maxsize=2 * LINES_KEPT)
def _wrapped(line: ChatLine, width: int) -> list[Row]:
    return wrap(line.spans(), width, indent=_indent(width))


def _indent(width: int) -> int:
    return 2 if width >= 40 else 1


def latest(lines: Sequence[ChatLine], count: int) -> list[ChatLine]:
    return list(islice(reversed(lines), max(0, count)))[::-1]


def rows_needed(lines: Iterable[ChatLine], width: int) -> int:
    return sum(len(_wrapped(line, width)) for line in lines)


def fits_one_row(lines: Sequence[ChatLine], width: int) -> bool:
    return sum(width_of(line.spans()) + len(_GAP) for line in lines) <= width + len(_GAP)


def _share(wants: list[int], room: int) -> list[int]:
    """Take from the largest until they all fit."""
    shares = wants[:]
    for _ in range(sum(wants) - room):
        shares[shares.index(max(shares))] -= 1
    return shares


def chat_rows(lines: Sequence[ChatLine], width: int, height: int, keep: int = 2) -> list[Row]:
    """The latest lines, in at most `height` rows. The last `keep` all get some of the room."""
    height = max(0, height)
    lines = latest(lines, height)
    wants = [len(_wrapped(line, width)) for line in lines]
    older = max(0, len(lines) - max(1, keep))
    shares = _share(wants[older:], height)
    for want in reversed(wants[:older]):
        shares.insert(0, min(want, height - sum(shares)))
    rows: list[Row] = []
    for line, want, share in zip(lines, wants, shares, strict=True):
        if share == want:
            rows += _wrapped(line, width)
        else:
            name = max(_SHORT_NAME, width // 3) if share > 1 else max(8, width // 3)
            rows += wrap_within(line.spans(name), width, share, _indent(width))
    return rows


def one_row(lines: Sequence[ChatLine], width: int, hint: Line = "") -> Row:
    """The latest lines side by side. If one had to be cut, the hint ends the row."""
    chosen: list[ChatLine] = []
    room = width - width_of(hint)
    for line in reversed(lines):
        room -= min(_LEAST_CELLS, width_of(line.spans())) + len(_GAP)
        if chosen and room < 0:
            break
        chosen.insert(0, line)
    whole = fits_one_row(chosen, width)
    parts = [line.spans(None if whole else _SHORT_NAME) for line in chosen]
    tail = [] if whole or not hint else [(_GAP, QUIET), *shorten(hint, width, QUIET)]
    room = width - width_of(tail) - len(_GAP) * (len(parts) - 1)
    row: Row = []
    for part, share in zip(parts, _share([width_of(part) for part in parts], room), strict=True):
        row += [(_GAP, QUIET), *shorten(part, share)]
    return row[1:] + tail


def paint_rows(surface: Surface, rows: Sequence[Line], x: int = 0, y: int = 0) -> None:
    for down, row in enumerate(rows, y):
        surface.put(x, down, row)


def paint_chat(surface: Surface, lines: Sequence[ChatLine], keep: int = 2) -> None:
    """Fill the inside of a panel with the latest lines."""
    paint_rows(surface, chat_rows(lines, surface.width, surface.height, keep))


def chat_box(rows: Sequence[Line], width: int, title: Line = "Chat") -> Surface:
    """Rows of `width` - 4 cells in a frame."""
    box = Surface(width, len(rows) + 2)
    paint_rows(box.box(box.region, title, bg=PANEL), rows, 1)
    return box


def open_chat_box(
    lines: Sequence[ChatLine], draft: Draft, space: Region, field_width: int
) -> Surface | None:
    """The box above a line being typed: the latest lines, or the history if it is scrolled.

    A draft that has outgrown its field is shown whole. None if there is nothing to show.
    """
    width, text = space.width - 4, draft.field.text
    typed: list[Row] = []
    if width_of(text) >= field_width - 1:
        typed = wrap([("▸ ", ACCENT), (text, STRONG)], width, indent=2)
    room = max(0, space.height - 2 - len(typed))
    if draft.scrolled is None:
        wanted = rows_needed(latest(lines, _OPEN_LINES), width)
        rows = chat_rows(lines, width, min(room, _OPEN_ROWS, wanted))
        above, below = rows_needed(latest(lines, len(rows) + 1), width) > len(rows), False
    else:
        rows = [row for line in lines for row in _wrapped(line, width)]
        draft.scrolled = max(0, min(draft.scrolled, len(rows) - room))
        end = len(rows) - draft.scrolled
        rows, above, below = rows[max(0, end - room) : end], end > room, draft.scrolled > 0
    if not rows and not typed:
        return None
    box = chat_box([*rows, *typed], space.width)
    if above:
        box.right(box.width - 2, 0, " ↑ more ", ACCENT)
    notes = [(f" {len(text)}/{MAX_CHAT} ", QUIET)] * bool(typed) + [(" ↓ more ", ACCENT)] * below
    box.right(box.width - 2, box.height - 1, notes)
    return box

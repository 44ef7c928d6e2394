"""The box that shows the latest of a feed."""

from collections.abc import Callable, Iterator

from textual.geometry import Region

from honor_core.sketch.record import Verdict
from honor_net.status import SeatInfo
from honor_tui.kit.chat_log import ChatLine
from honor_tui.kit.journal import piece_of, text_area
from honor_tui.kit.lines import Line, Span, width_of, wrap_within
from honor_tui.kit.palette import ACCENT, FRAME, GOOD, PLAIN, QUIET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch.accepting import Accepting
from honor_tui.sketch.feed import Feed, GotRight, Guessed, Heading, Note
from honor_tui.sketch.group_wording import got_it
from honor_tui.sketch.ranking import short_names

_LEAST_NAME = 5
_WIDE = 29

_Row = tuple[Line, Callable[[], object] | None]
"""With what a click on it does."""


def paint_feed(
    surface: Surface, region: Region, feed: Feed, title: str, accepting: Accepting | None
) -> None:
    box = text_area(surface.box(region, title))
    rows: list[_Row] = []
    for line, clicked in _newest_first(feed, box.width, accepting):
        if (room := box.height - len(rows)) <= 0:
            break
        # A long line of chat leaves room for what came before it.
        room = min(room, max(2, box.height * 2 // 3))
        rows[:0] = [(row, clicked) for row in wrap_within(line, box.width, room, 2)]
    if not rows:
        box.put(0, 0, "Nothing yet.", QUIET)
    for y, (row, clicked) in enumerate(rows):
        box.put(0, y, row)
        if clicked:
            box.spot(Region(0, y, box.width, 1), clicked)
    if accepting:
        accepting.paint_hint(surface, region)


def _newest_first(feed: Feed, width: int, accepting: Accepting | None) -> Iterator[_Row]:
    for text in reversed(feed.unanswered):
        yield [(f"… {text}", QUIET)], None
    for item in reversed(feed.items):
        match item:
            case Guessed(guess):
                mark = accepting.mark(guess) if accepting else None
                clicked = accepting.click_on(guess) if accepting else None
                yield _guess_line(item, feed.names, width, mark), clicked
            case GotRight():
                yield _right_line(item, feed.names, width), None
            case Note(text):
                yield [(text, ACCENT)], None
            case Heading(text):
                rule = "─" * (width - width_of(text) - 3)
                yield [("─ ", FRAME), (text, QUIET), (f" {rule}".rstrip(), FRAME)], None
            case ChatLine(text, None):
                yield [(text, QUIET)], None
            case ChatLine():
                yield item.spans(max(12, width // 2)), None


def _name(seat: SeatInfo, names: tuple[str, ...], room: int) -> str:
    names = names if seat.name in names else (seat.name,)
    return short_names(names, max(_LEAST_NAME, room))[names.index(seat.name)]


def _guess_line(item: Guessed, names: tuple[str, ...], width: int, mark: Span | None) -> Line:
    guess, seat = item.guess, item.seat
    close, piece = guess.verdict is Verdict.CLOSE, piece_of(seat)
    if close and seat.mine:
        return [(f"≈ {guess.text} is close!", ACCENT)]
    name = _name(seat, names, width - 5 - width_of(guess.text))
    sign = mark or (("≈", ACCENT) if close else ("✗", FRAME))
    ink = mark[1] if mark else ACCENT if close else PLAIN if seat.mine else QUIET
    return [(f"{piece.shape} {name} ", Ink(piece.colour)), sign, (f" {guess.text}", ink)]


def _right_line(item: GotRight, names: tuple[str, ...], width: int) -> Line:
    rest = got_it("", item.seconds if width >= _WIDE else None, item.points)
    name = "You" if item.seat.mine else _name(item.seat, names, width - 2 - len(rest))
    return [(f"✓ {name}{rest}", GOOD), (" (accepted)" * item.accepted, QUIET)]

"""The ranking beside the paper: a row for each player, or columns when there are many."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_net.opponents import opponent_at
from honor_tui.kit.journal import piece_of, seat_label, text_area
from honor_tui.kit.lines import Span, width_of
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, FRAME, GOOD, PLAIN, QUIET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch.group_wording import took
from honor_tui.sketch.ranking import Doing, Rank, Ranking, short_names

_PACKED = 11
"""The least width of a column, with the gap before it."""
_WIDE = 28


def paint_ranking(surface: Surface, room: Region, ranking: Ranking, look: Look) -> int:
    """Use the top of the room, in columns if need be. Returns how many rows that took."""
    count = len(ranking.ranks)
    if count < room.height:
        # With one row too few, the next box's top edge closes the frame.
        box = text_area(surface.box(Region(*room.offset, room.width, count + 2), ranking.title))
        for y, rank in enumerate(ranking.ranks):
            _paint_row(box.window(Region(0, y, box.width, 1)), rank, ranking)
        return min(count + 2, room.height)
    # A narrow side has no columns to spare for a frame.
    framed = room.width >= _WIDE
    most_rows = max(1, room.height - 1 - framed)
    columns = max(2, min(-(-count // most_rows), (room.width - 2 * framed) // _PACKED))
    rows = min(most_rows, -(-count // columns))
    region = Region(*room.offset, room.width, rows + 1 + framed)
    if framed:
        inside = surface.box(region, ranking.title)
    else:
        surface.put(room.x, room.y, "─" * room.width, FRAME)
        surface.put(room.x + 1, room.y, f" {ranking.title} ", QUIET)
        inside = surface.window(region.shrink((1, 0, 0, 0)))
    shown = _those_that_fit(ranking.ranks, rows * columns)
    if len(shown) < count:
        surface.right(room.right - framed, room.y, f" +{count - len(shown)}", QUIET)
    _paint_columns(inside, shown, columns, ranking, look)
    return region.height


def _those_that_fit(ranks: Sequence[Rank], room: int) -> list[Rank]:
    """The best, and this keyboard's own."""
    kept = sorted(ranks, key=lambda rank: not rank.seat.mine)[:room]
    return [rank for rank in ranks if rank in kept]


def _name_ink(rank: Rank) -> Ink:
    colour = QUIET.fg if rank.doing is Doing.AWAY else piece_of(rank.seat).colour
    return Ink(colour, bold=True, underline=rank.seat.mine)


def _gain(rank: Rank) -> Span:
    return (f"+{rank.gained}", GOOD) if rank.gained else ("+0", QUIET)


def _paint_row(row: Surface, rank: Rank, ranking: Ranking) -> None:
    mark, word, ink = rank.doing.value
    wide, end = row.width >= _WIDE, row.width
    if rank.score is not None:
        digits = max(len(str(each.score)) for each in ranking.ranks)
        leads = rank.place == 1 and rank.score > 0
        end = row.right(end, 0, f" {rank.score:{digits}}", ACCENT if leads else PLAIN)
    if ranking.gains_first or (wide and rank.gained):
        gain, gain_ink = _gain(rank)
        end = row.right(end, 0, f" {gain:>4}", gain_ink)
    if rank.seconds is not None and (row.width >= 36 or rank.score is None):
        word = took(rank.seconds)
    elif rank.doing is Doing.GOT_IT or (ranking.gains_first and row.width < 36):
        word = ""
    piece = piece_of(rank.seat)
    place = (
        f"{rank.place:{len(str(len(ranking.ranks)))}} " if wide or not ranking.gains_first else ""
    )
    x = row.put(0, 0, [(place, QUIET), (f"{piece.shape} ", piece.ink)])
    level = len("·m") * bool(opponent_at(rank.seat))
    fits = x + min(8, width_of(rank.seat.name)) + level + len(word) + 3 <= end
    end = row.right(end, 0, f" {mark} {word}" if word and fits else mark and f" {mark}", ink)
    row.put(x, 0, _short_name(rank, ranking.ranks, end - x), _name_ink(rank), end - x)


def _short_name(rank: Rank, ranks: Sequence[Rank], width: int) -> str:
    seated = sorted(ranks, key=lambda each: each.seat.seat)
    if opponent_at(rank.seat):
        return seat_label(rank.seat, width)
    return short_names(tuple(each.seat.name for each in seated), width)[seated.index(rank)]


def _paint_columns(
    surface: Surface, ranks: Sequence[Rank], columns: int, ranking: Ranking, look: Look
) -> None:
    """To leave room for the name, the mark is all that parts it from the number."""
    pitch = (surface.width + 1) // columns
    # An odd cell widens the first gap.
    spare = int((surface.width + 1) % columns > 0)
    numbers = [_gain(rank) if ranking.gains_first else (str(rank.score), PLAIN) for rank in ranks]
    digits = max(len(text) for text, _ in numbers)
    longest = max(width_of(rank.seat.name) for rank in ranks)
    for index, (rank, number) in enumerate(zip(ranks, numbers, strict=True)):
        column, y = divmod(index, surface.height)
        row = surface.window(Region(column * pitch + spare * (column > 0), y, pitch - 1, 1))
        mark, _, ink = rank.doing.value
        if rank.doing is Doing.GOT_IT:
            # A gain says as much. In ASCII, a tick would read as the name's last letter.
            mark = "" if ranking.gains_first else "*" if look.ascii else mark
        piece, roomy = piece_of(rank.seat), row.width > _PACKED + 2
        x = row.put(0, 0, [(f"{piece.shape} " * roomy, piece.ink)])
        end = row.width - digits - 1
        end -= roomy or longest < end - 1
        row.put(x, 0, _short_name(rank, ranking.ranks, end - x), _name_ink(rank), end - x)
        row.put(end, 0, mark, ink)
        row.right(row.width, 0, [number])

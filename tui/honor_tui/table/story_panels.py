"""The end screen's panels for a game without points: placings, chances, luck and mistakes."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from textual.geometry import Region

from honor_core.game import AnyGame
from honor_core.review import Mistake, Placing
from honor_net.luck import Luck
from honor_net.status import SeatInfo
from honor_tui.kit.chart import area_chart, column_of
from honor_tui.kit.journal import badge, piece_of
from honor_tui.kit.landscape import panel
from honor_tui.kit.lines import Line, Span, width_of
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, GREEN, PANEL, QUIET, RED, STRONG, Ink
from honor_tui.kit.story import NO_MISTAKES, Story, choices_of, cost_of, luck_span, ordinal, signed
from honor_tui.kit.surface import Surface

WORKING = "Working out the chances…"
_WIDE_TITLE = " Chance of winning after each turn, from 0 to 100% "
_TALLEST_LANE = 8


def paint_chances(
    surface: Surface,
    placed: Sequence[Placing],
    seats: Sequence[SeatInfo],
    rolls: Sequence[Luck],
    story: Story | None,
    look: Look,
) -> None:
    """A lane for each seat, in the order of the placings. With no story yet, the charts wait."""
    inside = panel(surface, surface.region)
    left = 22 if inside.width < 70 else 29
    width = inside.width - left - 1
    height = max(1, min(_TALLEST_LANE, inside.height // len(placed)))
    gap = int(inside.height - height * len(placed) >= len(placed) - 1)
    top = max(0, inside.height + gap - (height + gap) * len(placed))
    surface.put(1, 0, " Placings ", QUIET)
    title = " Chance of winning, 0 to 100% " if width < 50 else _WIDE_TITLE
    surface.put(left, 0, title, QUIET)
    for index, placing in enumerate(placed):
        seat, y = seats[placing.seat], top + index * (height + gap)
        label = _label(placing, seat, rolls[seat.seat], story, left - 2)
        for down, row in enumerate(label[:height], y + max(0, height - len(label))):
            inside.put(1, down, row, width=left - 2)
        if story:
            lane = inside.window(Region(left, y, width, height))
            _paint_lane(lane, story.chances_of(seat.seat), seat, index % 2, look)
    if story:
        _paint_turns(surface.window(Region(left + 1, surface.height - 1, width, 1)), story)
    else:
        inside.window(Region(left, 0, width, inside.height)).centre(
            inside.height // 2, WORKING, QUIET
        )


def _label(
    placing: Placing, seat: SeatInfo, rolls: Luck, story: Story | None, width: int
) -> list[Line]:
    """The rows beside a chart. The later ones are left out of a low lane."""
    name, ink = badge(seat, width - 4)
    place = (f"{ordinal(placing.place)} ", ACCENT if placing.place == 1 else STRONG)
    indent = "    " * (width > 24)
    reached: list[str | Span] = [indent, (placing.reached, QUIET)]
    rows: list[Line] = [[place, (name, ink._replace(underline=seat.mine))], reached]
    if story:
        text, tone = luck_span(story.review.luck[seat.seat])
        luck = [("luck ", QUIET), (text.rjust(4), tone)]
        reached += [" " * max(1, width - 1 - width_of([*reached, *luck])), *luck]
        own = f"own rolls {signed(story.review.own_luck[seat.seat]):>4}"
        rows.append([(own.rjust(width - 1), QUIET)])
        if rolls.rolls:
            rows.append([(f"mean roll {rolls.mean:.2f}".rjust(width - 1), QUIET)])
    return rows


def _paint_lane(
    lane: Surface, chances: Sequence[float], seat: SeatInfo, odd: int, look: Look
) -> None:
    colour = piece_of(seat).colour
    if look.shades:
        lane.tint(lane.region, PANEL.towards(colour, 0.07 if odd else 0.11))
    for y, row in enumerate(area_chart(chances, lane.width, lane.height, look.ascii)):
        lane.put(0, y, row, Ink(colour))


def _paint_turns(axis: Surface, story: Story) -> None:
    """The last turn's number, and each mistake's key where it was made."""
    turns = len(story.review.chances)
    columns: dict[int, int] = {}
    for key, mistake in enumerate(story.mistakes, 1):
        wanted = column_of(min(mistake.turn, turns), turns + 1, axis.width)
        # Keys side by side would read as one number.
        free = (x for x in range(axis.width) if all(abs(x - taken) > 1 for taken in columns))
        columns[min(free, key=lambda x: abs(x - wanted), default=0)] = key
    for start, text in ((0, "start "), (axis.width - len(f" turn {turns}"), f" turn {turns}")):
        if not any(start - 1 <= x <= start + len(text) for x in columns):
            axis.put(start, 0, text, QUIET)
    for x, key in columns.items():
        axis.put(x, 0, str(key), ACCENT._replace(reverse=True))


def paint_mistakes(
    surface: Surface,
    game: AnyGame,
    story: Story | None,
    open_at: Callable[[Mistake], object] | None,
) -> None:
    count = len(story.mistakes) if story and open_at else 0
    keys = f" ({'1' if count == 1 else f'1-{count}'}: see the better move)" * bool(count)
    inside = panel(surface, surface.region, f"Costliest choices{keys}")
    if not story or not story.mistakes:
        inside.centre(inside.height // 2, NO_MISTAKES if story else "", QUIET)
        return
    pitch = 2 if inside.height >= 5 else 1
    told = [_told(game, mistake) for mistake in story.mistakes]
    spare = inside.width - len(" 1 ● -100% ") - max(map(width_of, told))
    turn = len(f"Turn {max(mistake.turn for mistake in story.mistakes)} ")
    names = max(width_of([badge(seat, 18)]) for seat in story.choosers)
    for index, (mistake, seat) in enumerate(zip(story.mistakes, story.choosers, strict=True)):
        row = inside.window(Region(1, index * pitch, inside.width - 2, 1))
        end = row.right(row.width, 0, f"-{cost_of(mistake)}", Ink(RED, bold=True))
        x = row.put(0, 0, str(index + 1), ACCENT._replace(reverse=True)) + 1
        if spare >= turn:
            x = row.put(x, 0, f"Turn {mistake.turn}".ljust(turn), QUIET)
        named = spare >= turn + names
        row.put(x, 0, [badge(seat, 18) if named else (piece_of(seat).shape, piece_of(seat).ink)])
        x += names + 2 if named else 2
        row.put(x, 0, told[index], width=end - x - 1)
        if open_at:
            row.spot(row.region, partial(open_at, mistake))


def _told(game: AnyGame, mistake: Mistake) -> Line:
    played, better = choices_of(game, mistake)
    return [played, (", better ", QUIET), (better, Ink(GREEN))]


def paint_swings(surface: Surface, seat: SeatInfo, story: Story | None) -> None:
    """One seat's best moment, and the turns that did it the most good and harm."""
    inside = panel(surface, surface.region, [badge(seat, surface.width - 4)])
    chances = story.chances_of(seat.seat) if story else []
    if not (swings := [after - before for before, after in pairwise(chances)]):
        return
    # The turn that wins the game is no news.
    peak = max(chance for chance in chances if chance < 1)
    lines = [
        ("Peak", chances.index(peak), (f"{min(99, round(100 * peak))}%", STRONG)),
        ("Best", 1 + swings.index(max(swings)), luck_span(max(swings))),
        ("Worst", 1 + swings.index(min(swings)), luck_span(min(swings))),
    ]
    pitch = 1 + (inside.height >= 5)
    area = inside.window(inside.middle(inside.width - 2, 2 * pitch + 1))
    for row, (label, turn, value) in enumerate(lines):
        area.put(0, row * pitch, [f"{label:<6}", (f"turn {turn}" if turn else "start", QUIET)])
        area.right(area.width, row * pitch, [value])


def paint_placings(
    surface: Surface, placed: Sequence[Placing], seats: Sequence[SeatInfo], rolls: Sequence[Luck]
) -> None:
    """For a game with no judge, which has only its winner and its rolls to show."""
    inside = panel(surface, surface.region, "Placings")
    inside.right(inside.width - 1, 0, "rolls  mean  fair", QUIET)
    pitch = 1 + (2 * len(placed) < inside.height)
    for index, placing in enumerate(placed, 1):
        own, y = rolls[placing.seat], index * pitch
        place = (f"{ordinal(placing.place)} ", ACCENT if placing.place == 1 else STRONG)
        inside.put(1, y, [place, badge(seats[placing.seat], inside.width - 24)])
        if own.rolls:
            fair = (f"{own.expected:6.2f}", QUIET)
            inside.right(inside.width - 1, y, [f"{own.rolls}{own.mean:6.2f}", fair])

"""What `honor review` prints, as text and as JSON data. Seats have the log's names."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from honor_core.review import Placing, placings
from honor_net.luck import luck
from honor_net.reviewing import Round, rounds_in
from honor_net.storage.saved_game import SavedGame
from honor_tui.kit.chart import area_chart
from honor_tui.kit.lines import width_of
from honor_tui.kit.story import NO_MISTAKES, Story, choices_of, cost_of, ordinal, signed

_CHART_ROWS = 3


def _placings(saved: SavedGame) -> list[Placing]:
    return placings(saved.game, saved.steps[-1].state, len(saved.seats))


def as_data(saved: SavedGame, story: Story | None) -> dict[str, object]:
    data: dict[str, object] = {
        "game": saved.game.id,
        "seats": [seat.name for seat in saved.seats],
        "finished": saved.finished,
        "winner": saved.winner,
        "places": [each.place for each in sorted(_placings(saved), key=lambda each: each.seat)],
    }
    if saved.steps[-1].scores:
        return data | {"rounds": list(map(asdict, rounds_in(saved.steps)))}
    if story is None:
        return data
    mistakes = [
        {
            "turn": each.turn,
            "seat": each.seat,
            "played": str(each.played),
            "better": str(each.better),
            "cost": each.cost,
        }
        for each in story.mistakes
    ]
    told = story.review
    return data | {
        "chances": told.chances,
        "mistakes": mistakes,
        "luck": told.luck,
        "own_luck": told.own_luck,
    }


def as_lines(saved: SavedGame, story: Story | None, width: int, ascii_only: bool) -> Iterator[str]:
    yield f"{saved.game.title}: {_outcome(saved)}"
    yield ""
    yield from _placing_lines(saved, story)
    if rounds := rounds_in(saved.steps):
        yield from _round_lines(saved, rounds, width)
    elif story:
        yield from _chart_lines(saved, story, width, ascii_only)
        yield from _mistake_lines(saved, story)


def _outcome(saved: SavedGame) -> str:
    turn = saved.steps[-1].turn
    if saved.winner is None:
        return f"{'ended' if saved.finished else 'unfinished'} on turn {turn}, with no winner."
    won = [saved.seats[each.seat].name for each in _placings(saved) if each.place == 1]
    return f"{' and '.join(won)} {'won' if len(won) == 1 else 'shared the win'} in {turn} turns."


def _placing_lines(saved: SavedGame, story: Story | None) -> Iterator[str]:
    rolls = luck(saved.steps)
    rolled = any(each.rolls for each in rolls)
    rows = [["", "", "", *["luck", "own rolls"] * bool(story), *["mean roll"] * rolled]]
    for placing in _placings(saved):
        seat = placing.seat
        row = [ordinal(placing.place), saved.seats[seat].name, placing.reached]
        if story:
            row += [signed(story.review.luck[seat]), signed(story.review.own_luck[seat])]
        rows.append(row + [f"{rolls[seat].mean:.2f}" if rolls[seat].rolls else "-"] * rolled)
    return _columns(rows if any(rows[0]) else rows[1:], words=3)


def _chart_lines(saved: SavedGame, story: Story, width: int, ascii_only: bool) -> Iterator[str]:
    if not (turns := len(story.review.chances)):
        return
    yield ""
    yield f"Chance of winning, from the start to turn {turns}:"
    room = width - max(width_of(seat.name) for seat in saved.seats) - len("  100%  ") - 1
    rows = []
    for placing in _placings(saved):
        chart = area_chart(story.chances_of(placing.seat), room, _CHART_ROWS, ascii_only)
        rows += [["", "100%", chart[0]], ["", "", chart[1]]]
        rows += [[saved.seats[placing.seat].name, "  0%", chart[2]]]
    yield from _columns(rows, words=3)


def _mistake_lines(saved: SavedGame, story: Story) -> Iterator[str]:
    yield ""
    yield "Costliest choices:" if story.mistakes else NO_MISTAKES
    rows = []
    for mistake, seat in zip(story.mistakes, story.choosers, strict=True):
        played, better = choices_of(saved.game, mistake)
        told = f"{played}, better {better}"
        rows.append([f"Turn {mistake.turn}", seat.name, told, f"-{cost_of(mistake)}"])
    yield from _columns(rows, words=3)


def _round_lines(saved: SavedGame, rounds: Sequence[Round], width: int) -> Iterator[str]:
    """A row for each round, in as many tables as it takes to fit the seats."""
    room = width - len("Round  ") - max(4, *(width_of(each.word) for each in rounds))
    tables: list[list[int]] = [[]]
    used = 0
    for placing in _placings(saved):
        wide = 2 + max(5, width_of(saved.seats[placing.seat].name))
        if tables[-1] and used + wide > room:
            tables, used = [*tables, []], 0
        tables[-1].append(placing.seat)
        used += wide
    for seats in tables:
        rows = [["Round", "Word", *(saved.seats[seat].name for seat in seats)]]
        rows += [[str(r.turn), r.word or "-", *(str(r.scores[s]) for s in seats)] for r in rounds]
        yield ""
        yield from _columns(rows, words=2)


def _columns(rows: Sequence[Sequence[str]], words: int) -> Iterator[str]:
    """The first columns, of `words`, are set to the left, and the numbers to the right."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - width_of(cell))
            cells.append(cell + gap if index < words else gap + cell)
        yield "  ".join(cells).rstrip()

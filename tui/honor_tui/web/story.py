"""The cards of the results that tell how a game went."""

from collections.abc import Iterator, Sequence

from honor_core.review import placings
from honor_net.reviewing import rounds_in
from honor_net.status import SeatInfo
from honor_tui.kit.journal import badge, piece_of
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import BAD, GOOD, QUIET, STRONG
from honor_tui.kit.story import NO_MISTAKES, Story, choices_of, cost_of, luck_span, ordinal
from honor_tui.web.game import GameView
from honor_tui.web.images import chart_url
from honor_tui.web.items import Items, Json, card, hex_of

_LUCK = "Each graph is the chance of winning, turn by turn. Luck is what the rolls did to it."
_LEADERS = 3


def story_cards(game: GameView, seats: Sequence[SeatInfo], items: Items) -> list[Json]:
    """The placings come at once, and the rest when it has been worked out."""
    game.ask_for_story()
    cards = [card("Placings", _placing_items(game, seats, items))]
    if game.story:
        cards.append(card("Costliest choices", _mistake_items(game, game.story, items)))
    return cards


def _placing_items(
    game: GameView, seats: Sequence[SeatInfo], items: Items
) -> Iterator[Json | None]:
    last, story = game.player.step, game.story
    for placing in placings(last.game, last.state, len(seats)):
        seat = seats[placing.seat]
        luck: Line = [("luck ", QUIET), luck_span(story.review.luck[seat.seat])] if story else ""
        yield items.row([f"{ordinal(placing.place)} ", badge(seat)], end=luck, me=seat.mine)
        reached = [(placing.reached, QUIET)]
        if story:
            chances = story.chances_of(seat.seat)
            name = f"{seat.name}'s chance of winning, which was {max(chances):.0%} at its best"
            url = chart_url(chances, hex_of(piece_of(seat).colour, items.light))
            yield items.image(url, name, reached)
        else:
            yield items.text(reached)
    yield items.text([(_LUCK, QUIET)] if story else "")


def _mistake_items(game: GameView, story: Story, items: Items) -> Iterator[Json | None]:
    yield items.text("" if story.mistakes else [(NO_MISTAKES, QUIET)])
    for mistake, seat in zip(story.mistakes, story.choosers, strict=True):
        played, better = choices_of(game.table.game, mistake)
        who: Line = [(f"Turn {mistake.turn} ", QUIET), badge(seat)]
        yield items.row(who, end=[(f"-{cost_of(mistake)}", BAD)], me=seat.mine)
        yield items.text([played, (", better ", QUIET), (better, GOOD)])


def rounds_card(game: GameView, seats: Sequence[SeatInfo], items: Items) -> Json:
    """The leaders' scores after each round, and the guest's own."""
    rows = []
    for each in rounds_in(game.table.steps[: game.player.shown]):
        ranked = sorted(seats, key=lambda seat: -each.scores[seat.seat])
        line: Line = [(f"{each.turn} ", QUIET), (each.word or "skipped", STRONG), "\n"]
        for place, seat in enumerate(ranked):
            if place < _LEADERS or seat.mine:
                name = (f"{', ' * bool(place)}{seat.name}", piece_of(seat).ink)
                line = [*line, name, f" {each.scores[seat.seat]}"]
        rows.append(items.text(line))
    return card("Round by round", rows)

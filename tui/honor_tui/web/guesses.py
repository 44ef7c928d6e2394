"""The lists beside a picture: the guesses, the newest first, and the scores."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from honor_core.sketch.record import Guess, Verdict
from honor_net.status import RoundView, SeatInfo
from honor_tui.kit.chat_log import ChatLine
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Line, Span
from honor_tui.kit.palette import ACCENT, GOOD, PLAIN, QUIET
from honor_tui.sketch.feed import FeedItem, GotRight, Guessed
from honor_tui.sketch.group_wording import called, got_it
from honor_tui.sketch.ranking import Ranking
from honor_tui.web.game import GameView
from honor_tui.web.items import Items, Json
from honor_tui.web.wording import for_touch

_LISTED = 20
_VERDICTS: dict[Verdict, Span] = {
    Verdict.WRONG: ("", QUIET),
    Verdict.CLOSE: (" close!", ACCENT),
    Verdict.RIGHT: (" ✓", GOOD),
}

_Entry = tuple[Line, Guess | None]


def feed_items(game: GameView, view: RoundView | None, items: Items) -> list[Json]:
    def accept(guess: Guess | None) -> Json | None:
        if not (guess and view and guess in view.acceptable):
            return None
        # The list moves as guesses come, so a finger may land on another than was meant.
        ask = (f"Accept “{guess.text}”?", "It counts as the right word.")
        run, id = partial(game.table.accept, guess), f"accept {guess.seat} {guess.text}"
        return items.button("Accept", run, id, ask=ask, name=f"Accept {guess.text}")

    entries = islice(_entries(game, view), _LISTED)
    return [items.row(line, item=accept(guess)) for line, guess in entries]


def _entries(game: GameView, view: RoundView | None) -> Iterator[_Entry]:
    status = game.table.status
    seats = status.seats
    for text in reversed(view.unanswered if view else ()):
        yield [(f"{text} …", QUIET)], None
    if status.scores:
        yield from (_feed_entry(item, seats) for item in reversed(game.feed.items))
    elif view:
        for along in view.got_along:
            yield [(got_it("You" if along.mine else along.name, along.seconds), GOOD)], None
        for guess in reversed(view.side_guesses):
            yield _guess_line(("You, privately", QUIET), guess), None
        for guess in reversed(view.guesses):
            yield _guess_line(badge(seats[view.guesser]), guess), guess
    elif game.result and game.played_back >= 1:
        for guess in reversed(game.result.record.guesses):
            yield _guess_line(badge(seats[game.result.guesser]), guess), None


def _guess_line(who: Span, guess: Guess) -> Line:
    return [who, (" ", PLAIN), guess.text, _VERDICTS[guess.verdict]]


def _feed_entry(item: FeedItem, seats: Sequence[SeatInfo]) -> _Entry:
    match item:
        case Guessed(guess, seat):
            return _guess_line(badge(seat), guess), guess
        case GotRight(seat, seconds, points):
            return [(f"✓ {got_it(called(seat, seats), seconds, points)}", GOOD)], None
        case ChatLine(speaker=speaker) if speaker:
            return item.spans(), None
    return [(for_touch(item.text), QUIET)], None


def score_rows(game: GameView, items: Items) -> list[Json]:
    status, drawing = game.table.status, game.result
    if not status.scores:
        return []
    if drawing and game.played_back >= 1:
        return _rows(Ranking.after(drawing, status.seats, status.scores), items)
    if (basis := Ranking.basis(status)) != game.live_scores[0]:
        game.live_scores = basis, _rows(Ranking.live(status), items)
    return game.live_scores[1]


def _rows(ranking: Ranking, items: Items) -> list[Json]:
    return [
        items.row(
            [(f"{rank.place} ", QUIET), badge(rank.seat)],
            [(rank.doing.value[1], rank.doing.value[2])],
            [(f"+{rank.gained} " * bool(rank.gained), GOOD), str(rank.score)],
            me=rank.seat.mine,
        )
        for rank in ranking.ranks
    ]

"""The story of a game and its words, for the end screen, the phones and `honor review`."""

from collections.abc import Sequence

from honor_core.frozen import frozen
from honor_core.game import AnyGame
from honor_core.review import Mistake, Review
from honor_net.reviewing import costliest, step_before
from honor_net.status import SeatInfo
from honor_net.steps import Step
from honor_tui.kit.journal import as_named
from honor_tui.kit.lines import Span
from honor_tui.kit.palette import BAD, GOOD, PLAIN

NO_MISTAKES = "No choice cost anyone as much as half a percent."


@frozen
class Story:
    review: Review
    mistakes: tuple[Mistake, ...]
    """Those to show, the costliest first."""
    choosers: tuple[SeatInfo, ...]
    """For each of them, the seat as it was then."""

    @staticmethod
    def of(
        review: Review, steps: Sequence[Step], seats: Sequence[SeatInfo], every: bool = False
    ) -> "Story":
        """It is told for the seats of this machine or, if it has none, for all the people."""
        own = [s.seat for s in seats if s.mine] or [s.seat for s in seats if s.kind == "person"]
        mistakes = review.mistakes if every else tuple(costliest(review, steps, own))
        then = (as_named(seats, steps[step_before(steps, m)].names)[m.seat] for m in mistakes)
        return Story(review, mistakes, tuple(then))

    def chances_of(self, seat: int) -> list[float]:
        """At the start, and then after each turn."""
        return [chances[seat] for chances in (self.review.start, *self.review.chances)]


def ordinal(place: int) -> str:
    last = 0 if place % 100 in (11, 12, 13) else place % 10
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def signed(chance: float) -> str:
    """A change in a chance, such as "+12%"."""
    return f"{round(100 * chance):+}%".replace("+0%", "0%")


def luck_span(luck: float) -> Span:
    text = signed(luck)
    return text, {"+": GOOD, "-": BAD}.get(text[0], PLAIN)


def cost_of(mistake: Mistake) -> str:
    return f"{max(1, round(100 * mistake.cost))}%"


def choices_of(game: AnyGame, mistake: Mistake) -> tuple[str, str]:
    """What was played and what was better, in a few words each."""
    judge = game.judge()
    assert judge
    return judge.name(mistake.played), judge.name(mistake.better)

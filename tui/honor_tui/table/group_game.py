"""What the round's panel shows in a game where everyone guesses, from one round to the next."""

from collections.abc import Callable

from honor_core.game import GroupSketch, Skip
from honor_net.status import Status
from honor_net.steps import Step
from honor_net.table import Table
from honor_tui.sketch.group_wording import NOBODY_SCORES, WAITING, skip_notice
from honor_tui.sketch.panel import RoundPanel
from honor_tui.sketch.ranking import Ranking

SKIP_SECONDS = 3.0


def show_status(panel: RoundPanel, status: Status, end_game: Callable[[], object]) -> None:
    panel.ranking = Ranking.live(status)
    if status.round:
        panel.show_round(status.round, status.seats, own_words=status.own_words)
    elif status.short_of_players:
        may_end = status.hosting or status.my_seats
        panel.show_interval(status.seats, "Waiting", WAITING, end_game if may_end else None)
    else:
        panel.show_interval(status.seats, "Get ready", ("The next round is coming.",))


async def show_skip(panel: RoundPanel, step: Step, table: Table) -> None:
    """Say why a drawer lost their turn. An empty seat, which is skipped each lap, takes no time."""
    seats, need = table.status.seats, step.transition and step.transition.need
    assert step.skipped and isinstance(need, GroupSketch)
    notice = skip_notice(seats[need.drawer], seats, step.skipped)
    panel.feed.end_round(f"{notice} Skipped.")
    if step.skipped is not Skip.AWAY or panel.is_live:
        panel.show_interval(seats, "Skipped", (notice, NOBODY_SCORES))
        panel.motion.reset()
        await panel.motion.wait(SKIP_SECONDS)

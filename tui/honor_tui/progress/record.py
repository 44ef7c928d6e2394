"""Counts a finished game in the record against its named opponents, and words that record."""

from honor_core.game import Over, Ranking, Seat
from honor_net.opponents import Opponent, opponent_at
from honor_net.status import Status
from honor_net.table import Table
from honor_tui.progress.opponents import Outcome
from honor_tui.progress.store import ProgressStore


def count_game(progress: ProgressStore, table: Table) -> None:
    """It may be called any number of times, and for a game that counts for nothing."""
    if found := outcomes(table.status):
        progress.change_opponents(lambda record: record.with_game(table.id, found))


def outcomes(status: Status) -> dict[str, Outcome]:
    """By name. Empty unless the game has a winner, and this keyboard has exactly one seat."""
    if not isinstance(end := status.need, Over) or len(status.my_seats) != 1:
        return {}
    return {
        opponent.name: outcome
        for seat in status.seats
        if (opponent := opponent_at(seat))
        and (outcome := _outcome(end, status.my_seats[0], seat.seat))
    }


def _outcome(end: Over, mine: Seat, theirs: Seat) -> Outcome | None:
    if isinstance(end, Ranking):
        lead = end.scores[mine] - end.scores[theirs]
        return "won" if lead > 0 else "lost" if lead < 0 else "drawn"
    # A race stops at its winner, so it settles nothing between two who lost it.
    return "won" if end.winner == mine else "lost" if end.winner == theirs else None


def tally_text(progress: ProgressStore, opponent: Opponent) -> str:
    """Such as "won 2, lost 1". Empty before the first game that counted."""
    tally = progress.read().opponents.against(opponent.name)
    if not (tally.won or tally.lost or tally.drawn):
        return ""
    return f"won {tally.won}, lost {tally.lost}" + f", drew {tally.drawn}" * bool(tally.drawn)


def record_text(progress: ProgressStore, opponent: Opponent | None) -> str:
    """A sentence, or nothing for a seat with no named opponent."""
    if opponent is None:
        return ""
    if tally := tally_text(progress, opponent):
        return f"Against {opponent.name} you have {tally}."
    return progress.brief_problem or f"You have no record against {opponent.name} yet."

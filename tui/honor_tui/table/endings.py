"""Who won a game, and the sentence that says so."""

from collections.abc import Sequence

from honor_core.game import Over, Ranking
from honor_core.seats import is_bot
from honor_net.status import Presence, SeatInfo
from honor_net.steps import Drawing, Step
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Line

_NAMED_WINNERS = 3


def winners(last: Step, seats: Sequence[SeatInfo]) -> list[SeatInfo]:
    need = last.need
    won = [need.winner] if isinstance(need, Over) else []
    return [seats[seat] for seat in (need.winners if isinstance(need, Ranking) else won)]


def is_left_to_a_bot(seat: SeatInfo) -> bool:
    """The seat still has the name of a player whom the host removed."""
    return seat.presence is Presence.REMOVED and is_bot(seat.kind)


def ending(last: Step, seats: Sequence[SeatInfo], drawings: Sequence[Drawing]) -> Line:
    guessed = sum(drawing.record.guessed for drawing in drawings)
    pictures = f" Pictures guessed: {guessed} of {len(drawings)}." if drawings else ""
    if not (won := winners(last, seats)):
        ended = last.early_end.clause if last.early_end else "The game stopped"
        return [f"{ended} on turn {last.turn}. Nobody wins.{pictures}"]
    if not last.scores and is_left_to_a_bot(won[0]):
        return ["A bot won in ", badge(won[0]), f"'s seat, in {last.turn} turns.{pictures}"]
    if not last.scores:
        return [badge(won[0]), f" won in {last.turn} turns.{pictures}"]
    *tied, final = map(badge, won)
    points = f"with {max(last.scores)} points"
    if not tied:
        return [final, f" won {points}.{pictures}"]
    if len(tied) >= _NAMED_WINNERS:
        return [f"{len(won)} players share the win, {points} each."]
    named = [part for one in tied for part in (", ", one)][1:]
    return [*named, " and ", final, f" share the win, {points} each."]

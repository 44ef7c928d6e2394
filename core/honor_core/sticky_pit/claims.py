"""Claims: which diamonds a player may head for, and when one becomes theirs."""

from functools import cache

from honor_core.game import Seat
from honor_core.sticky_pit.board import DIAMONDS, GOALS, SEATS, Diamond, Goal, opponents
from honor_core.sticky_pit.state import Claims, Pawns, replaced


@cache
def open_diamonds(claims: Claims, seat: Seat) -> tuple[Diamond, ...]:
    """The diamonds that a seat with no claim may take, in seat order after its own."""
    return tuple(
        diamond
        for diamond in opponents(seat)
        if diamond not in claims and not _strands_someone(replaced(claims, seat, diamond))
    )


def _strands_someone(claims: Claims) -> bool:
    """True if one last player has no claim, and only their own diamond is left."""
    waiting = [seat for seat in SEATS if claims[seat] is None]
    return len(waiting) == 1 and waiting[0] not in claims


def destinations(claims: Claims, seat: Seat) -> tuple[Diamond, ...]:
    """Where a seat could win: the diamond it has claimed or, with no claim, any open one."""
    claim = claims[seat]
    return open_diamonds(claims, seat) if claim is None else (claim,)


def settled_claim(claims: Claims, seat: Seat, pawns: Pawns) -> Diamond | None:
    """The seat's claim once its move or pass has left its pawns like this."""
    claim = claims[seat]
    if claim is not None:
        if not DIAMONDS[claim].isdisjoint(pawns):
            return claim
        claims = replaced(claims, seat, None)
    invaded = [d for d in open_diamonds(claims, seat) if not DIAMONDS[d].isdisjoint(pawns)]
    return max(invaded, key=lambda d: len(DIAMONDS[d].intersection(pawns)), default=None)


def wins(goal: Goal, claim: Diamond | None, pawns: Pawns) -> bool:
    return claim is not None and GOALS[goal][claim].issuperset(pawns)

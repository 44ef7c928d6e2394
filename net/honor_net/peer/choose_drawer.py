"""Bots ask a person to draw for them, but not for two of their rounds in a row.

The rules don't know which seats hold people, so the table narrows a bot's options instead.
"""

from collections.abc import Sequence
from typing import Any

from honor_core.game import Choice, Seat, Sketch
from honor_net.log.state import TableState
from honor_net.steps import Step


def drawer_for(state: TableState, action: object) -> Seat | None:
    """Who would draw, if this action starts a round of Pictionary."""
    need = state.game.need(state.game.apply(state.play, action)[0])
    return need.drawer if isinstance(need, Sketch) else None


def polite_options(state: TableState, steps: Sequence[Step], need: Choice[Any]) -> tuple[Any, ...]:
    """The options whose drawer is a person, or a bot if people are to be spared this round."""
    bots = {seat for seat in range(len(state.occupants)) if state.person_at(seat) is None}
    person_drew = False
    tried: dict[Seat, set[Seat]] = {}
    for step in steps:
        past = step.transition.need if step.transition else None
        if step.drawing and isinstance(past, Sketch) and past.guesser in bots:
            person_drew = past.drawer not in bots
            earlier = tried.get(past.guesser, set()) if past.attempt > 1 else set()
            tried[past.guesser] = set() if step.drawing.record.won else earlier | {past.drawer}
    # A bot that has tried every other bot will have no choice but to ask a person next.
    person_needed_next = any(tried.get(seat) == bots - {seat} for seat in bots - {need.seat})
    spare_people = person_drew or person_needed_next

    drawers = [(option, drawer_for(state, option)) for option in need.options]
    fitting = tuple(
        o for o, drawer in drawers if drawer is not None and (drawer in bots) == spare_people
    )
    without_drawing = tuple(option for option, drawer in drawers if drawer is None)
    return fitting or (without_drawing if spare_people else ()) or need.options

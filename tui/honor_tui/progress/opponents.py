"""The record against each named opponent."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Literal

from honor_core.frozen import frozen
from honor_tui.progress.numbers import Count

MOST_GAMES = 2000

Outcome = Literal["won", "lost", "drawn"]
"""For the person, against one opponent."""


@frozen
class Tally:
    won: Count = 0
    lost: Count = 0
    drawn: Count = 0


@frozen
class Opponents:
    tallies: dict[str, Tally] = field(default_factory=dict)
    games: tuple[str, ...] = ()
    """The ids of the latest games counted."""

    def against(self, opponent: str) -> Tally:
        return self.tallies.get(opponent, Tally())

    def with_game(self, game_id: str, outcomes: Mapping[str, Outcome]) -> "Opponents":
        """A game that has been counted changes nothing."""
        if game_id in self.games:
            return self
        tallies = dict(self.tallies)
        for opponent, outcome in outcomes.items():
            before = self.against(opponent)
            tallies[opponent] = replace(before, **{outcome: getattr(before, outcome) + 1})
        return Opponents(tallies, (*self.games, game_id)[-MOST_GAMES:])

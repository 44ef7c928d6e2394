"""At the drawer: the guesses of those who guess along, which change nothing in the game."""

from collections import Counter
from collections.abc import Sequence

from honor_core.sketch.record import MAX_GUESSES, Verdict
from honor_core.sketch.round import Round
from honor_core.sketch.scoring import drawer_points, guesser_points
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.wire.messages import SideGuess
from honor_net.wire.sealed import Answer


def side_points(live: LiveRound) -> dict[bytes, int]:
    return {
        each.key: guesser_points(each.millis, live.seconds, first=place == 0)
        for place, each in enumerate(live.along)
    }


class SideGuesses:
    def __init__(self, round_: Round, live: LiveRound) -> None:
        self._round = round_
        self._live = live
        self._made: Counter[bytes] = Counter()

    def guess(self, key: bytes, name: str, text: str, watching: Sequence[str] = ()) -> Answer:
        round_, live = self._round, self._live
        if round_.ending or self._made[key] >= MAX_GUESSES or key in side_points(live):
            return Answer.REFUSED
        self._made[key] += 1
        verdict = round_.verdict(text, watching)
        if verdict is Verdict.RIGHT:
            live.along += (SideGuess(key, name, round(1000 * round_.seconds)),)
            live.serial += 1
        return Answer(verdict)

    def points(self, drawer: bytes | None) -> dict[bytes, int]:
        """For a finished round. `drawer` is None for a bot, which gains nothing.

        The drawer's mean is over the round's own guesser and whoever else made a guess.
        """
        live, points = self._live, side_points(self._live)
        millis = round(1000 * self._round.seconds)
        own = guesser_points(millis, live.seconds, first=not points) if self._round.right else 0
        mean = drawer_points([own, *(points.get(key, 0) for key in self._made)])
        return points | ({drawer: mean} if drawer and mean else {})

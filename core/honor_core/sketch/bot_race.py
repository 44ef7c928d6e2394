"""The bots that guess in a race, on its real clock or played out at once."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial

from honor_core.chance import Stream
from honor_core.game import Seat
from honor_core.sketch.artist import draw
from honor_core.sketch.bot_round import drawing_seconds
from honor_core.sketch.guesser import Guesser, impressions
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Guess, Record, Verdict
from honor_core.sketch.round import Round, RoundRules
from honor_core.sketch.vocabulary import alternatives, said_in

TICK = 0.25
"""Seconds between the moments at which bots may look."""


class RacingBots:
    """Each bot is shown the pixels, the hint and what a person in its seat would hear."""

    def __init__(
        self,
        round_: Round,
        levels: Mapping[Seat, str],
        chance: Stream,
        *,
        words: Collection[str] | None = None,
    ) -> None:
        self._round = round_
        self._chance = chance
        see = lru_cache(maxsize=1)(partial(impressions, words=words))
        self._bots = {
            seat: Guesser(level, chance, race_seconds=round_.rules.seconds, see=see)
            for seat, level in levels.items()
        }

    @property
    def seats(self) -> frozenset[Seat]:
        return frozenset(self._bots)

    def overhear(self, guess: Guess) -> None:
        """Someone has guessed. Only a wrong guess is public."""
        if guess.verdict is Verdict.WRONG:
            for bot in self._bots.values():
                bot.heard(guess.text, guess.verdict)

    def look(self) -> list[Guess]:
        """Let each bot whose time has come make a guess."""
        round_, made = self._round, []
        ready = [
            seat
            for seat, bot in self._bots.items()
            if seat not in round_.right and bot.is_ready(round_.seconds)
        ]
        # Shuffled, or the lowest seat would win every tie for first.
        for seat in self._chance.sample(ready, len(ready)):
            bot = self._bots[seat]
            text = bot.look(round_.picture.canvas.pixels, round_.hint, round_.seconds)
            shown_as = [said_in(text or "", code) for code in round_.answers.languages]
            if text and (guess := round_.guess(seat, text, shown_as)):
                bot.heard(text, guess.verdict)
                self.overhear(guess)
                made.append(guess)
        return made

    def play_out(self, script: Sequence[Mark] = ()) -> None:
        """Run the round to its end. `script` is the whole picture, if a bot is drawing it."""
        round_ = self._round
        duration = drawing_seconds(script, round_.rules.seconds)
        while not round_.ending:
            if script:
                due = int(len(script) * (round_.seconds + TICK) / duration)
                round_.draw(script[len(round_.picture.marks) : due])
            round_.advance(round_.now + TICK)
            self.look()


def play_race(
    word: str,
    levels: Mapping[Seat, str],
    rules: RoundRules,
    chance: Stream,
    *,
    words: Collection[str] | None = None,
) -> Record:
    """One bot draws the word, and these guess. The record has only the right guesses."""
    script = draw(word, chance)
    salt = chance.below(1 << 64).to_bytes(8)
    round_ = Round(word, alternatives(word), salt, rules, guessers=levels)
    RacingBots(round_, levels, chance, words=words).play_out(script)
    record = round_.record()
    assert record is not None
    return Record(word, script, record.guesses, record.ending, record.seconds)

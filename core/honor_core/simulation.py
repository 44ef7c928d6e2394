"""Plays one whole game between bots, with no table. A table with that seed plays the same game."""

from collections.abc import Sequence
from typing import Any

from honor_core.chance import Stream, seeded_bot, seeded_roll
from honor_core.frozen import frozen
from honor_core.game import (
    LEVELS,
    AnyGame,
    Choice,
    GroupSketch,
    Over,
    Roll,
    Seat,
    Setup,
    SketchResult,
)
from honor_core.house_rules import TIMER, Rules
from honor_core.own_bots import load_bot
from honor_core.sketch.record import COIN, Ending, Guess, Record, Verdict
from honor_core.sketch.scoring import result_of

MAX_TURNS = 5000
"""Bots that play at random never finish some games, so a game is abandoned after this many."""


@frozen
class Outcome:
    winner: Seat | None
    """None if the game was abandoned."""
    turns: int
    rounds: int
    """How many rounds of Pictionary were played."""
    answers: tuple[object, ...]
    """Each action and roll, and for each round its `Record`, or a coin's `SketchResult`."""
    scores: tuple[int, ...] = ()
    """Each seat's, in a game with points."""


def play_game(
    game: AnyGame,
    rules: Rules,
    seats: Sequence[str],
    seed: int,
    guess_rate: float | None = None,
) -> Outcome:
    """`rules` has a value for every house rule. A guess rate replaces rounds by coin tosses."""
    bots = [load_bot(game, kind) for kind in seats]
    state = game.start(Setup(rules, (None,) * len(seats)))
    answers: list[object] = []
    words: set[str] = set()
    rolls = rounds = 0
    while not isinstance(need := game.need(state), Over):
        if game.turn(state) > MAX_TURNS:
            return Outcome(None, MAX_TURNS, rounds, tuple(answers))
        answer: Any
        if isinstance(need, Roll):
            answer = seeded_roll(seed, rolls, need.sides)
            rolls += 1
        elif isinstance(need, Choice):
            chance = seeded_bot(seed, len(answers))
            answer = bots[need.seat].choose(game.view(state, need.seat), need.options, chance)
        elif isinstance(need, GroupSketch):
            chance = seeded_bot(seed, len(answers))
            rounds += 1
            if guess_rate is None:
                answer = _race({s: seats[s] for s in need.guessers}, rules, words, chance)
            else:
                answer = _tossed_race(need.guessers, rules, guess_rate, chance)
        else:
            chance = seeded_bot(seed, len(answers))
            rounds += 1
            if guess_rate is None:
                answer = _draw_and_guess(seats[need.guesser], rules, words, chance)
            else:
                answer = SketchResult(chance.uniform() < guess_rate)
        answers.append(answer)
        if isinstance(need, GroupSketch):
            answer = result_of(answer, need.guessers)
        elif isinstance(answer, Record):
            answer = SketchResult(answer.won, answer.word)
        state, _ = game.apply(state, answer)
    return Outcome(need.winner, game.turn(state), rounds, tuple(answers), game.scores(state))


def _draw_and_guess(guesser: str, rules: Rules, used: set[str], chance: Stream) -> Record:
    # Imported late: a run with a guess rate has no use for the drawings.
    from honor_core.sketch.bot_round import play_round
    from honor_core.sketch.round import RoundRules

    word = _next_word(used, chance)
    level = guesser if guesser in LEVELS else "medium"
    round_rules = RoundRules.of(rules)
    return play_round(word, level, round_rules.seconds, round_rules.hints, chance)


def _race(guessers: dict[Seat, str], rules: Rules, used: set[str], chance: Stream) -> Record:
    from honor_core.sketch.bot_race import play_race
    from honor_core.sketch.round import RoundRules

    word = _next_word(used, chance)
    levels = {seat: kind if kind in LEVELS else "medium" for seat, kind in guessers.items()}
    return play_race(word, levels, RoundRules.of(rules), chance)


def _next_word(used: set[str], chance: Stream) -> str:
    """As a table picks it. A seed's rolls are the same in every release, but not its words."""
    from honor_core.sketch.offers import Bots, word_for_bot

    word = word_for_bot(used, chance, Bots.ALL)
    used.add(word)
    return word


def _tossed_race(guessers: Sequence[Seat], rules: Rules, rate: float, chance: Stream) -> Record:
    """Each guesser gets it with that chance, at some time within the shortest of rounds."""
    lucky = [seat for seat in guessers if chance.uniform() < rate]
    times = sorted((chance.below(1000 * int(TIMER.values[0])), seat) for seat in lucky)
    guesses = tuple(Guess(COIN, Verdict.RIGHT, 0, seat, millis) for millis, seat in times)
    ending = Ending.GUESSED if guesses else Ending.BLANK
    return Record(COIN, (), guesses, ending, int(rules[TIMER.key]))

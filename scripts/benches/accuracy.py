"""How well the guessing bot guesses. The only reader of the test split."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, product
from statistics import median, quantiles

from honor_core.chance import Stream
from honor_core.game import LEVELS
from honor_core.sketch.artist import paint
from honor_core.sketch.bot_race import play_race
from honor_core.sketch.bot_round import guess_round, play_round
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.guessable import first_words, guessable_words
from honor_core.sketch.guesser import impressions
from honor_core.sketch.marks import Mark
from honor_core.sketch.pictures import every_picture
from honor_core.sketch.round import RoundRules
from honor_core.sketch.vocabulary import known_words
from scripts.benches.figure import Figure
from scripts.training import quickdraw, scoring
from scripts.training.scribbles import random_marks

SECONDS = 90
TRACINGS = 3
ALL, FIRST, FIRST_NETWORK = "all words", "first 152", "first 152 by 1.0's network"
MEASURES: dict[scoring.Style, tuple[tuple[str, int, float | None], ...]] = {
    scoring.whole: (("right first guess", 1, 83), ("right in three", 3, 94)),
    scoring.small: (("right in three, at 60% size", 3, 92),),
    scoring.first_half: (("right in five, first half of the ink", 5, 78),),
    scoring.by_keyboard: (("right in three, keyboard lines", 3, None),),
    scoring.thick: (("right in three, wide pen", 3, None),),
    scoring.coloured: (("right in three, colours and fills", 3, None),),
    scoring.erased: (("right in three, part erased", 3, None),),
}
FIRST_AND_THREE = {1: 78, 3: 91}
"""The targets for all words. Those in `MEASURES` are for the first 152."""

Drawn = dict[str, list[Sequence[Mark]]]


def run() -> Iterator[Figure]:
    own: Drawn = {
        word: [paint(p, Stream(word, n)) for p in every_picture(word) for n in range(TRACINGS)]
        for word in known_words()
    }
    for group, places in _places(own).items():
        name = f"bots' pictures, right in three, {group}"
        yield Figure(name, scoring.within(3, places), "%", at_least=90)
    for group, words in (ALL, guessable_words()), (FIRST_NETWORK, first_words()):
        scribbles = [(word, random_marks(Stream(word, n))) for word in words for n in range(3)]
        yield _wins(f"random scribbles, hard, with hints, {group}", scribbles, words)
    for level in LEVELS:
        rounds = [play_round(word, level, SECONDS, True, Stream(word)) for word in known_words()]
        won = [record.seconds for record in rounds if record.won]
        detail = f"after {sum(won) / len(won):.0f} s on average"
        yield Figure(
            f"wins on bots' pictures, {level}", 100 * len(won) / len(rounds), "%", detail=detail
        )
        yield _race(level)
    if quickdraw.FOLDER.is_dir():
        yield from _on_peoples_drawings()
    else:
        print(f"Skipping people's drawings. {quickdraw.ABSENT}", file=sys.stderr)


def _race(level: str) -> Figure:
    """One guesser in Doodle, against a bot's drawing of each word."""
    rules = RoundRules(SECONDS, True)
    races = [play_race(word, {1: level}, rules, Stream(word)) for word in known_words()]
    times = [guess.millis / 1000 for race in races for guess in race.guesses]
    early, *_, late = quantiles(times, n=10)
    detail = f"{len(times)} of {len(races)} got; 10th to 90th percentile {early:.0f} to {late:.0f}"
    return Figure(f"Doodle, median time to guess, {level}", median(times), "s", detail=detail)


def _on_peoples_drawings() -> Iterator[Figure]:
    held_out = {word: quickdraw.drawings(word, "test") for word in guessable_words()}
    for style, measures in MEASURES.items():
        groups = _places({word: list(map(style, each)) for word, each in held_out.items()})
        for (name, tries, target), (group, places) in product(measures, groups.items()):
            if group == ALL:
                target = FIRST_AND_THREE[tries] if style is scoring.whole else None
            score, detail = (
                scoring.within(tries, places),
                f"{sum(map(len, places.values())):,} drawings",
            )
            yield Figure(f"{name}, {group}", score, "%", at_least=target, detail=detail)
    squiggles = list(map(scoring.whole, quickdraw.drawings("squiggle", "train")))
    for group, words in (ALL, guessable_words()), (FIRST_NETWORK, first_words()):
        rounds = list(zip(cycle(words), squiggles))
        yield _wins(f"people's squiggles, hard, with hints, {group}", rounds, words)


def _places(drawn: Drawn) -> dict[str, dict[str, list[int]]]:
    """For each group of words, how many guesses come before the right one at each drawing."""
    first = frozenset(first_words())
    groups: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for word, each in drawn.items():
        for marks in each:
            pixels = Canvas(marks).pixels
            order = list(impressions(pixels))
            groups[ALL][word].append(order.index(word))
            if word in first:
                groups[FIRST][word].append(len(first.intersection(order[: order.index(word)])))
                groups[FIRST_NETWORK][word].append(list(impressions(pixels, first)).index(word))
    return groups


def _wins(name: str, rounds: Sequence[tuple[str, Sequence[Mark]]], words: Sequence[str]) -> Figure:
    won = sum(
        guess_round(word, marks, "hard", SECONDS, True, Stream(n), words=words).guessed
        for n, (word, marks) in enumerate(rounds)
    )
    detail = f"{len(rounds)} rounds"
    return Figure(f"wins on {name}", 100 * won / len(rounds), "%", at_most=15, detail=detail)

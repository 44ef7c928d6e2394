"""How well the guessing bot guesses. The only reader of the test split."""

import sys
from collections.abc import Iterator, Sequence

from honor_core.chance import Stream
from honor_core.game import LEVELS
from honor_core.sketch.artist import paint
from honor_core.sketch.bot_round import guess_round, play_round
from honor_core.sketch.classifier import shipped
from honor_core.sketch.marks import Mark
from honor_core.sketch.pictures import every_picture
from honor_core.sketch.vocabulary import known_words
from scripts.benches.figure import Figure
from scripts.training import quickdraw, scoring
from scripts.training.scribbles import random_marks

SECONDS = 90
TRACINGS = 3
MEASURES: dict[scoring.Style, tuple[tuple[str, int, float | None], ...]] = {
    scoring.whole: (("right first guess", 1, 83), ("right in three", 3, 94)),
    scoring.small: (("right in three, at 60% size", 3, 92),),
    scoring.first_half: (("right in five, first half of the ink", 5, 78),),
    scoring.by_keyboard: (("right in three, keyboard lines", 3, None),),
    scoring.thick: (("right in three, wide pen", 3, None),),
    scoring.coloured: (("right in three, colours and fills", 3, None),),
    scoring.erased: (("right in three, part erased", 3, None),),
}


def run() -> Iterator[Figure]:
    words = known_words()
    own = {
        word: [paint(p, Stream(word, n)) for p in every_picture(word) for n in range(TRACINGS)]
        for word in words
    }
    yield Figure(
        "bots' pictures, right in three", scoring.within(3, _places(own)), "%", at_least=90
    )
    scribbles = [(word, random_marks(Stream(word, n))) for word in words for n in range(3)]
    yield _wins("random scribbles, hard, with hints", scribbles, at_most=15)
    for level in LEVELS:
        rounds = [play_round(word, level, SECONDS, True, Stream(word)) for word in words]
        won = [record.seconds for record in rounds if record.won]
        detail = f"after {sum(won) / len(won):.0f} s on average"
        yield Figure(
            f"wins on bots' pictures, {level}", 100 * len(won) / len(rounds), "%", detail=detail
        )
    if quickdraw.FOLDER.is_dir():
        yield from _on_peoples_drawings(words)
    else:
        print(f"Skipping people's drawings. {quickdraw.ABSENT}", file=sys.stderr)


def _on_peoples_drawings(words: Sequence[str]) -> Iterator[Figure]:
    held_out = {word: quickdraw.drawings(word, "test") for word in words}
    detail = f"{sum(map(len, held_out.values())):,} drawings"
    for style, measures in MEASURES.items():
        places = _places({word: list(map(style, each)) for word, each in held_out.items()})
        for name, tries, target in measures:
            yield Figure(name, scoring.within(tries, places), "%", at_least=target, detail=detail)
    squiggles = quickdraw.drawings("squiggle", "train")
    rounds = [(words[n % len(words)], scoring.whole(each)) for n, each in enumerate(squiggles)]
    yield _wins("people's squiggles, hard, with hints", rounds, at_most=15)


def _places(drawn: dict[str, list[Sequence[Mark]]]) -> dict[str, list[int]]:
    return {
        word: [scoring.guesses(shipped(), marks).index(word) for marks in each]
        for word, each in drawn.items()
    }


def _wins(name: str, rounds: Sequence[tuple[str, Sequence[Mark]]], at_most: float) -> Figure:
    won = sum(
        guess_round(word, marks, "hard", SECONDS, True, Stream(n)).guessed
        for n, (word, marks) in enumerate(rounds)
    )
    detail = f"{len(rounds)} rounds"
    return Figure(f"wins on {name}", 100 * won / len(rounds), "%", at_most=at_most, detail=detail)

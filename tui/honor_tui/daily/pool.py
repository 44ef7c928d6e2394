"""Each date's daily, from data that is frozen: nothing here reads the words or the bots' pictures.

A release that wants new dailies adds a pool for dates after it comes out. It never edits this one.
"""

import zlib
from base64 import b64decode
from datetime import date
from pathlib import Path

from honor_core.frozen import frozen
from honor_core.sketch.answers import Answers
from honor_core.sketch.marks import Mark
from honor_core.sticky_pit.puzzles.pool import lines_of
from honor_core.sticky_pit.puzzles.puzzle import Puzzle, from_line
from honor_net.storage.pictures import unpack_picture

FOLDER = Path(__file__).with_name("data") / "daily-1"
TRANSLATED = ("es", "fr", "de", "it", "pt", "pl", "ru", "ja", "zh")
"""The columns of `guess.tsv` and `draw.tsv` are English, these, and any picture."""
EACH = 3
"""How many pictures there are to guess, and how many to draw. They go from easier to harder."""


@frozen
class Subject:
    answers: Answers
    marks: tuple[Mark, ...]
    """Empty for one that the person draws."""


@frozen
class Daily:
    day: date
    to_guess: tuple[Subject, ...]
    to_draw: tuple[Subject, ...]
    puzzle: Puzzle


def daily_for(day: date) -> Daily:
    number = day.toordinal()
    pictures, words = lines_of(FOLDER / "guess.tsv"), lines_of(FOLDER / "draw.tsv")
    to_guess = tuple(_subject(pictures, EACH * number + n) for n in range(EACH))
    shown = {subject.answers.word for subject in to_guess}
    to_draw = []
    for n in range(EACH):
        place = EACH * number + n
        while (subject := _subject(words, place)).answers.word in shown:
            # About half-way round the list, so that it is long before this one comes again.
            place += EACH * (len(words) // EACH // 2 - 1)
        to_draw.append(subject)
    puzzles = lines_of(FOLDER / "puzzles.tsv")
    return Daily(day, to_guess, tuple(to_draw), from_line(puzzles[number % len(puzzles)]))


def _subject(lines: tuple[str, ...], place: int) -> Subject:
    english, *others, picture = lines[place % len(lines)].split("\t")
    word, *alternatives = english.split("|")
    names = {code: tuple(each.split("|")) for code, each in zip(TRANSLATED, others, strict=True)}
    marks = () if picture == "-" else unpack_picture(zlib.decompress(b64decode(picture)))
    return Subject(Answers(word, tuple(alternatives), (), names), marks)

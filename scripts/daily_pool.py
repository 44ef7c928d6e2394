"""Freezes today's words and the drawing bot's pictures as the daily's pool, and pins it."""

import argparse
import zlib
from base64 import b64encode
from collections.abc import Iterable
from datetime import date, timedelta
from hashlib import sha256
from pathlib import Path

from honor_core.chance import Stream
from honor_core.sketch import artist
from honor_core.sketch.answers import answers_for
from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.pictures import drawable_words, every_picture
from honor_core.sketch.word_table import LEVELS, is_listed, level_of
from honor_net.storage.pictures import pack_picture
from honor_tui.daily.pool import EACH, FOLDER, TRANSLATED, daily_for

PIN = Path(__file__).parent.parent / "tests" / "samples" / "daily-1.sha256"
_HEADER = " ".join(("# en", *TRANSLATED, "picture"))


def in_days(words: Iterable[str], chance: Stream) -> list[str]:
    """Each day has a word from the easiest third, one from the next and one from the hardest."""
    listed = sorted(filter(is_listed, words))
    days = len(listed) // EACH
    ranked = sorted(chance.sample(listed, days * EACH), key=lambda w: LEVELS.index(level_of(w)))
    thirds = [chance.sample(ranked[n * days : (n + 1) * days], days) for n in range(EACH)]
    return [word for day in zip(*thirds, strict=True) for word in day]


def line(word: str, drawn: bool) -> str:
    answers = answers_for(word, built_in=True)
    names = [(word, *answers.alternatives), *(answers.translations[code] for code in TRANSLATED)]
    picture = "-"
    if drawn:
        marks = artist.draw(word, Stream("daily-1", "picture", word))
        picture = b64encode(zlib.compress(pack_picture(marks), 9)).decode()
    return "\t".join((*map("|".join, names), picture))


def fingerprint() -> str:
    """Of all that a player is given, on enough dates to reach every line of the pool."""
    digest = sha256()
    for ahead in range(400):
        daily = daily_for(date(2026, 12, 1) + timedelta(ahead))
        for subject in (*daily.to_guess, *daily.to_draw):
            answers = subject.answers
            names = answers.word, answers.alternatives, sorted(answers.translations.items())
            digest.update(ascii(names).encode() + pack_picture(subject.marks))
        state = daily.puzzle.state
        position = state.seat, state.roll, state.pawns, tuple(state.traffic), state.claims
        digest.update(f"{position} {daily.puzzle.best}".encode())
    return digest.hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/freeze-daily", description=__doc__)
    parser.add_argument("--unreleased", action="store_true", help="no release has this pool yet")
    if not parser.parse_args().unreleased:
        parser.error("this changes every date's daily. If no release has it, give --unreleased.")
    lists = {"guess": filter(every_picture, drawable_words()), "draw": guessable_words()}
    for name, words in lists.items():
        lines = [line(word, name == "guess") for word in in_days(words, Stream("daily-1", name))]
        text = "\n".join((_HEADER, *lines)) + "\n"
        (FOLDER / f"{name}.tsv").write_text(text, "utf-8", newline="\n")
        print(f"{len(lines)} words to {name}, for {len(lines) // EACH} days")
    PIN.write_text(fingerprint() + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()

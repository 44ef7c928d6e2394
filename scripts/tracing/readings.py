"""The blind test: a reader who has not seen the words names each picture in three tries."""

import sys
from collections.abc import Iterator
from pathlib import Path

from honor_core.chance import Stream
from honor_core.sketch.matching import judge
from honor_core.sketch.pictures import Picture, PixelPicture, drawable_words, pictures
from honor_core.sketch.pictures import every_picture as in_use
from honor_core.sketch.record import Verdict
from honor_core.sketch.vocabulary import alternatives
from honor_tui.kit.look import Look
from scripts.tracing.sheets import save_sheets

_RECORD = Path(__file__).with_name("readings.tsv")
_HEADER = """\
# Made by scripts/icons --answers, and model-labelled. Word, picture, outcome, then the guesses.
# The build leaves out what was missed. Delete a picture's row if you change the picture.
"""
_TRIES = 3


def candidates() -> Iterator[tuple[str, str, Picture | PixelPicture]]:
    """Each picture that bots use, after its word and its name among that word's pictures."""
    for word in sorted(drawable_words(), key=str.lower):
        for picture in in_use(word):
            lines = isinstance(picture, Picture)
            yield (
                word,
                line_name(pictures(word).index(picture)) if lines else picture.source,
                picture,
            )


def line_name(index: int) -> str:
    return f"lines {index + 1}"


def missed() -> set[tuple[str, str]]:
    return {picture for picture, (outcome, *_) in _recorded().items() if outcome == "missed"}


def save_blind(folder: Path, key: Path, look: Look, sample: int | None, unread: bool) -> None:
    read = _recorded() if unread else {}
    every = [each for each in candidates() if each[:2] not in read]
    chosen = Stream("blind", look.depth).sample(every, sample or len(every))
    numbered = list(enumerate(chosen, 1))
    save_sheets([(str(n), picture) for n, (_, _, picture) in numbered], folder, look)
    key.parent.mkdir(parents=True, exist_ok=True)
    key.write_bytes("".join(f"{n}\t{word}\t{name}\n" for n, (word, name, _) in numbered).encode())


def judge_answers(answers: Path, key: Path, *, record: bool) -> None:
    """Prints the misses. A picture with no answer keeps the outcome that it had."""
    shown = {number: (word, name) for number, word, name in _rows(key)}
    outcomes: dict[tuple[str, str], list[str]] = {}
    for number, *guesses in _rows(answers):
        if number.lower() == "number":
            continue
        if number not in shown or shown[number] in outcomes or len(guesses) > _TRIES:
            sys.exit(
                f"{answers}: the row {number!r} needs a number from {key} that no other row has, "
                f"and up to {_TRIES} guesses, with tabs between."
            )
        word, name = shown[number]
        named = any(judge(guess, word, alternatives(word)) is Verdict.RIGHT for guess in guesses)
        outcomes[word, name] = ["named" if named else "missed", *guesses]
        if not named:
            print(f"{number}\t{word} ({name})\t{', '.join(guesses)}")
    right = [word for (word, _), (outcome, *_) in outcomes.items() if outcome == "named"]
    print(
        f"Named {len(right)} of {len(outcomes)} pictures, which are of {len(set(right))} words. "
        f"{len(shown) - len(outcomes)} had no answer."
    )
    if record:
        rows = sorted((*picture, *rest) for picture, rest in (_recorded() | outcomes).items())
        _RECORD.write_bytes((_HEADER + "".join("\t".join(row) + "\n" for row in rows)).encode())


def _recorded() -> dict[tuple[str, str], list[str]]:
    return {
        (word, name): rest for word, name, *rest in (_rows(_RECORD) if _RECORD.exists() else ())
    }


def _rows(path: Path) -> list[list[str]]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        sys.exit(f"Can't read {path}: {error}")
    kept = (line.strip() for line in lines if line.strip() and not line.startswith("#"))
    return [[field.strip() for field in line.split("\t")] for line in kept]

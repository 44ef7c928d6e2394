"""Puts rounds with a bot into the person's progress, and takes their pictures out again."""

from collections.abc import Sequence
from dataclasses import replace

from honor_core.frozen import frozen
from honor_core.sketch.record import Record
from honor_net.errors import DamagedFileError
from honor_net.opponents import with_one_bot
from honor_net.steps import Drawing
from honor_net.storage.pictures import pack_picture, unpack_picture
from honor_tui.progress.practice import Bests, Picture, Practice, Quickest
from honor_tui.progress.store import ProgressStore
from honor_tui.sketch.practice import BOT, PERSON


@frozen
class Played:
    """A finished round with a bot."""

    id: str
    word: str
    """By its English name. The drawing has it in the player's language."""
    level: str
    drawing: Drawing
    points: int

    @property
    def own(self) -> bool:
        """The person drew it."""
        return self.drawing.drawer == PERSON


def keep_round(store: ProgressStore, played: Played, bests: Bests | None = None) -> list[str]:
    """Save the round, or its finished picture. Returns what is new, the greatest news first."""
    record = played.drawing.record
    picture = Picture(
        played.id,
        record.word,
        played.own,
        played.level,
        record.ending,
        round(record.seconds, 1),
        record.guesses,
        pack_picture(record.marks),
    )

    def change(practice: Practice) -> Practice:
        if not record.bare:
            practice = practice.with_picture(picture)
        if record.guessed:
            practice = practice.with_word(played.word, own=played.own)
        return practice.with_bests(bests) if bests else practice

    before = store.read().practice
    return _news(before, store.change_practice(change), played.points)


def bests_of(played: Played, score: int, in_a_row: int) -> Bests:
    record = played.drawing.record
    time = Quickest(round(record.seconds, 1), record.word) if record.guessed else None
    bests = Bests(score, played.points, in_a_row)
    return replace(bests, drawing=time) if played.own else replace(bests, guessing=time)


def _news(before: Practice, after: Practice, points: int) -> list[str]:
    """The first of anything beats nothing, so it is not called a best."""
    old, new = before.bests, after.bests
    # A score is news when it passes another sitting's, and not with every round after that.
    passed = 0 if new.score == old.score + points else old.score
    beaten = (
        ("Your best round!", old.round, new.round),
        ("Your quickest guess!", old.guessing, new.guessing),
        ("Your quickest picture!", old.drawing, new.drawing),
        ("Your best score!", passed, new.score),
        (f"{new.in_a_row} in a row, your best!", old.in_a_row, new.in_a_row),
    )
    news = [text for text, was, now in beaten if was and now != was]
    if len(after.guessed) > len(before.guessed):
        news.insert(1, f"New word for you: {len(after.guessed)} so far.")
    if len(after.had_guessed) > len(before.had_guessed):
        news.insert(1, f"New word for the bot: {len(after.had_guessed)} so far.")
    return news


def gallery_of(
    practice: Practice, sitting: Sequence[Played], name: str
) -> tuple[list[Drawing], int]:
    """The kept pictures and then all of this sitting's, and how many kept ones are damaged."""
    drawings, damaged = [], 0
    recent = {played.id for played in sitting}
    for picture in practice.gallery:
        if picture.id not in recent:
            try:
                drawings.append(_drawing(picture, name))
            except DamagedFileError:
                damaged += 1
    drawings += [replace(each.drawing, names=with_one_bot(name, each.level)) for each in sitting]
    return drawings, damaged


def _drawing(picture: Picture, name: str) -> Drawing:
    marks = unpack_picture(picture.marks)
    record = Record(picture.word, marks, picture.guesses, picture.ending, picture.seconds)
    drawer, guesser = (PERSON, BOT) if picture.own else (BOT, PERSON)
    return Drawing(drawer, guesser, record, live=True, names=with_one_bot(name, picture.level))

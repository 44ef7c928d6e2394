"""Works out a round of Pictionary from the drawer's final entry."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import UNSET

from honor_core.sketch.answers import Answers, Translations
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import Mark
from honor_core.sketch.matching import is_right, judge
from honor_core.sketch.own_words import unmix
from honor_core.sketch.record import MAX_WORD, Guess, Record, Verdict
from honor_core.sketch.round import ending_of, is_blank, round_seconds
from honor_core.text import plain
from honor_core.unicode14 import is_assigned
from honor_net.errors import IllegalEntryError, MalformedError
from honor_net.log.state import OpenRound, TableState
from honor_net.steps import Drawing
from honor_net.wire.entries import Drawn, Scored
from honor_net.wire.messages import Concede, Try, read_enclosed
from honor_net.wire.picture import unpack_marks
from honor_net.wire.signing import digest
from honor_net.wire.versions import ACCEPT


def word_commitment(
    table_id: bytes,
    salt: bytes,
    word: str,
    alternatives: Sequence[str],
    translations: Translations | None = None,
) -> bytes:
    parts = [word, *alternatives]
    for language, names in sorted((translations or {}).items()):
        # No word is empty, so an empty part can only begin a language.
        parts += ("", language, *names)
    return digest(b"honor word", table_id, salt, *(part.encode() for part in parts))


def answers_in(current: OpenRound, body: Drawn | Scored) -> Answers:
    """All from the log, so that no verdict depends on this machine's table of words."""
    return Answers(body.word, body.alternatives, current.languages, body.translations or {})


def with_words(drawing: Drawing, state: TableState, body: Drawn | Scored) -> Drawing:
    """The round with what it takes to show it in another language."""
    translations = (body.translations or {}).items()
    names = {code: plain(each[0], MAX_WORD, by_code_point=True) for code, each in translations}
    bots = frozenset(seat for seat in range(len(state.occupants)) if not state.person_at(seat))
    offered = body.word in body.offered and body.word not in unmix(state.words)[0]
    return replace(drawing, translations=names, built_in=bool(names) or offered, bots=bots)


def check_disclosure(state: TableState, body: Drawn | Scored) -> tuple[OpenRound, tuple[Mark, ...]]:
    """The round that the entry ends with the committed word, and its picture."""
    current = state.round
    if current is None or body.round != current.key:
        raise IllegalEntryError("it ends a round that is not open")
    if body.translations and not current.languages:
        raise IllegalEntryError("it uses a feature that the table has not turned on")
    secret = (body.salt, body.word, body.alternatives, body.translations or {})
    if word_commitment(state.table_id, *secret) != current.commitment:
        raise IllegalEntryError("its word is not the one chosen when the round began")
    try:
        return current, unpack_marks(body.picture)
    except MalformedError as error:
        raise IllegalEntryError(str(error)) from None


def check_round(state: TableState, body: Drawn) -> Record:
    current, marks = check_disclosure(state, body)
    if body.spoken and current.drawer != current.guesser:
        raise IllegalEntryError("guesses are spoken only at one keyboard")
    tries = [read_enclosed(heard.guess, Try, state.table_id) for heard in body.guesses]
    conceded = [read_enclosed(body.gave_up, Concede, state.table_id)] if body.gave_up else []
    signed = {(key, said.round) for key, said in tries} | {(k, c.round) for k, c in conceded}
    if signed - {(current.guesser, current.key)}:
        raise IllegalEntryError("it quotes the guesser on something never said in this round")

    texts = [said.text for _, said in tries]
    verdicts = [
        answers_in(current, body).verdict(text)
        if current.languages
        else _verdict(state, body, marks, text, last=number == len(texts))
        for number, text in enumerate(texts, 1)
    ]
    if body.accepted is not UNSET:
        if ACCEPT not in (state.features or ()):
            raise IllegalEntryError("it uses a feature that the table has not turned on")
        if body.accepted >= len(verdicts):
            raise IllegalEntryError("it accepts a guess that was never made")
        verdicts[body.accepted] = Verdict.RIGHT
    guessed = body.spoken or Verdict.RIGHT in verdicts
    ending = ending_of(lambda: Canvas(marks), guessed=guessed, gave_up=bool(conceded))
    guesses = tuple(
        Guess(plain(text), verdict, min(heard.marks, len(marks)), accepted=n == body.accepted)
        for n, (text, verdict, heard) in enumerate(zip(texts, verdicts, body.guesses, strict=True))
    )
    word = plain(body.word, MAX_WORD, by_code_point=True)
    return Record(word, marks, guesses, ending, body.millis / 1000)


def _verdict(
    state: TableState, body: Drawn, marks: Sequence[Mark], guess: str, *, last: bool
) -> Verdict:
    """The verdict on a guess, which is the drawer's own where Unicode 14 can't give one.

    Only 1.0 on a Python after 3.11 sends characters newer than that, and it judges them by its
    own tables. The entry shows what it decided, as a drawer ends the round at a right guess.
    """
    verdict = judge(guess, body.word, body.alternatives)
    answers = (body.word, *body.alternatives)
    if all(map(is_assigned, (guess, *answers))) or guess in answers:
        return verdict
    if is_assigned(guess) and any(is_right(guess, each) for each in filter(is_assigned, answers)):
        return verdict
    in_time = body.millis < 1000 * round_seconds(state.terms.rules)
    if not last or not in_time or body.gave_up or body.accepted is not UNSET:
        return Verdict.CLOSE if verdict == Verdict.RIGHT else verdict
    # These also end a round early, and win it whatever the guess was.
    won_anyway = body.spoken or is_blank(Canvas(marks))
    return verdict if won_anyway else Verdict.RIGHT

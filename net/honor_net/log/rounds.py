"""Works out a round of Pictionary from the drawer's final entry."""

from collections.abc import Sequence

from honor_core.sketch.canvas import Canvas
from honor_core.sketch.matching import is_right, judge
from honor_core.sketch.record import BLANK_PIXELS, MAX_WORD, Ending, Guess, Record
from honor_core.text import plain
from honor_net.errors import IllegalEntryError, MalformedError
from honor_net.log.state import TableState
from honor_net.wire.entries import Drawn
from honor_net.wire.messages import Concede, Try, read_enclosed
from honor_net.wire.picture import unpack_marks
from honor_net.wire.signing import digest


def word_commitment(table_id: bytes, salt: bytes, word: str, alternatives: Sequence[str]) -> bytes:
    return digest(b"honor word", table_id, salt, *(w.encode() for w in (word, *alternatives)))


def check_round(state: TableState, body: Drawn) -> Record:
    current = state.round
    if current is None or body.round != current.key:
        raise IllegalEntryError("it ends a round that is not open")
    if word_commitment(state.table_id, body.salt, body.word, body.alternatives) != (
        current.commitment
    ):
        raise IllegalEntryError("its word is not the one chosen when the round began")
    if body.spoken and current.drawer != current.guesser:
        raise IllegalEntryError("guesses are spoken only at one keyboard")
    try:
        marks = unpack_marks(body.picture)
    except MalformedError as error:
        raise IllegalEntryError(str(error)) from None

    tries = [read_enclosed(heard.guess, Try, state.table_id) for heard in body.guesses]
    conceded = [read_enclosed(body.gave_up, Concede, state.table_id)] if body.gave_up else []
    signed = {(key, said.round) for key, said in tries} | {(k, c.round) for k, c in conceded}
    if signed - {(current.guesser, current.key)}:
        raise IllegalEntryError("it quotes the guesser on something never said in this round")

    texts = [said.text for _, said in tries]
    if body.spoken or any(is_right(text, body.word, body.alternatives) for text in texts):
        ending = Ending.GUESSED
    elif conceded:
        ending = Ending.GAVE_UP
    else:
        ending = Ending.BLANK if Canvas(marks).inked < BLANK_PIXELS else Ending.TIME
    guesses = tuple(
        Guess(plain(text), judge(text, body.word, body.alternatives), min(heard.marks, len(marks)))
        for text, heard in zip(texts, body.guesses, strict=True)
    )
    return Record(plain(body.word, MAX_WORD), marks, guesses, ending, body.millis / 1000)

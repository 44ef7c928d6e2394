"""The entries of a round with several guessers: its word, its scores, or a skipped drawer."""

from honor_core.game import GroupResult, GroupSketch, Skip
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.record import MAX_WORD, Guess, Record, Verdict
from honor_core.sketch.round import SECONDS_AFTER_FIRST, ending_of, round_seconds
from honor_core.sketch.scoring import points_of, result_of
from honor_core.text import plain
from honor_net.errors import IllegalEntryError
from honor_net.log.rounds import answers_in, check_disclosure, with_words
from honor_net.log.state import AwayRank, OpenRound, TableState
from honor_net.steps import Drawing
from honor_net.wire.entries import Entry, Scored, Scoring, Skipped, Word
from honor_net.wire.messages import Sealed, SkipVote, read_enclosed
from honor_net.wire.sealed import text_commitment


def open_round(state: TableState, need: GroupSketch, entry: Entry, body: Word) -> OpenRound:
    """Someone who is away is among the guessers, since they may be back in time."""
    if not state.is_attended(need.drawer):
        raise IllegalEntryError("no bot draws for a player who is away")
    seats = ((seat, state.occupants[seat]) for seat in need.guessers)
    guessers = {seat: each.key or entry.author for seat, each in seats if not each.vacated}
    return OpenRound(
        entry.hash, body.commitment, entry.author, entry.author, guessers, state.languages
    )


def check_scored(state: TableState, need: GroupSketch, body: Scored) -> Drawing:
    current, marks = check_disclosure(state, body)
    for scoring in body.guesses:
        _check_guess(state, current, body, scoring)
    if len({each.seat for each in body.guesses}) < len(body.guesses):
        raise IllegalEntryError("it has a guesser score twice")
    # An accepted guess shortens the round only from when it was accepted, which is not logged.
    matched = [each.millis for each in body.guesses if not each.accepted]
    if (
        matched
        and max(g.millis for g in body.guesses) > min(matched) + 1 + 1000 * SECONDS_AFTER_FIRST
    ):
        raise IllegalEntryError("it scores a guess that came after the time was up")

    guesses = tuple(
        Guess(plain(g.text), Verdict.RIGHT, min(g.marks, len(marks)), g.seat, g.millis, g.accepted)
        for g in body.guesses
    )
    ending = ending_of(lambda: Canvas(marks), guessed=bool(guesses), gave_up=False)
    word = plain(body.word, MAX_WORD, by_code_point=True)
    record = Record(word, marks, guesses, ending, body.millis / 1000)
    present = [s for s in current.guessers if state.is_attended(s) and s not in body.left_out]
    result = result_of(record, present)
    gained = points_of(result, need.drawer, round_seconds(state.terms.rules))
    points = tuple(gained.get(seat, 0) for seat in range(len(state.occupants)))
    first = result.times[0][0] if result.times else need.guessers[0]
    drawing = Drawing(need.drawer, first, record, body.live, state.names, result, points)
    return with_words(drawing, state, body)


def _check_guess(state: TableState, current: OpenRound, body: Scored, scoring: Scoring) -> None:
    key = current.guessers.get(scoring.seat)
    if key is None:
        raise IllegalEntryError("it scores a seat that was not guessing")
    if not (scoring.accepted or answers_in(current, body).is_right(scoring.text)):
        raise IllegalEntryError("it scores a wrong guess")
    if key == current.drawer:
        return
    sender, said = read_enclosed(scoring.sealed or b"", Sealed, state.table_id)
    made = text_commitment(current.key, key, scoring.salt, scoring.text)
    if sender != key or said.chat or all(box.commitment != made for box in said.boxes):
        raise IllegalEntryError("it quotes a guesser on something never said in this round")


def skip_electors(state: TableState) -> tuple[bytes, ...]:
    """Who votes on skipping the rightful author. More than half of them must agree."""
    author = state.author
    return tuple(key for key in state.present if key != author)


def check_skipped(state: TableState, need: GroupSketch, entry: Entry, body: Skipped) -> GroupResult:
    attended = state.is_attended(need.drawer)
    if body.why != (Skip.SILENT if attended else Skip.AWAY):
        raise IllegalEntryError("it gives a false reason for skipping the drawer")
    if body.votes:
        votes = [read_enclosed(raw, SkipVote, state.table_id) for raw in body.votes]
        voters, electors = [key for key, _ in votes], skip_electors(state)
        if voters != [key for key in electors if key in voters] or entry.author not in voters:
            raise IllegalEntryError("its votes are not from the table's other players")
        if any(vote.parent != entry.parent for _, vote in votes):
            raise IllegalEntryError("its votes were cast for something else")
        if 2 * len(voters) <= len(electors):
            raise IllegalEntryError("too few players voted to skip the drawer")
    elif attended and not state.round:
        raise IllegalEntryError("it skips a drawer who is there")
    return GroupResult(skipped=body.why)


def skip_rank(state: TableState, entry: Entry, body: Skipped) -> AwayRank:
    """A voted skip ranks as an `Away` does, so it beats whatever the drawer went on to write."""
    lowest, _ = read_enclosed(body.votes[0], SkipVote, state.table_id)
    return len(body.votes), -list(state.members).index(lowest), entry.hash

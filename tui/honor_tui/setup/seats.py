"""The seats of a game being set up: who sits in each, under what name, with which piece."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from honor_core.game import LEVELS, AnyGame, Question
from honor_core.seats import OPEN, YOU, seats_to_host
from honor_core.text import plain
from honor_net.opponents import Opponent, planned_names
from honor_net.status import Player
from honor_tui.kit.field import Field
from honor_tui.kit.form import Row, cycle
from honor_tui.kit.lines import Line, text_of
from honor_tui.kit.palette import ALL_PIECES, QUIET
from honor_tui.pages.settings import piece_value
from honor_tui.settings import LONGEST_NAME
from honor_tui.setup.bots import bot_rows

EMPTY = "empty"
_KINDS = {
    YOU: ("a person here", "Several people here take turns at this keyboard."),
    OPEN: ("open for a friend", "Whoever joins with the invite sits here."),
    "easy": ("easy bot", "Heads straight for the goal, and takes no care."),
    "medium": ("medium bot", "Plays sensibly. Enter suggests its moves to you."),
    "hard": ("hard bot", "Works out the odds."),
    EMPTY: ("empty", "Left and right seat a person or a bot."),
}


def question_row(question: Question, answer: int | None, set_to: Callable[..., object]) -> Row:
    return Row(
        f"  {question.text}",
        "skip" if answer is None else str(answer),
        "It decides who starts. Skip it, and a die answers for you.",
        change=lambda by: set_to(cycle((None, *question.values), answer, by)),
    )


@dataclass(slots=True)
class SeatDraft:
    kind: str
    name: Field
    piece: int
    answer: int | None = None


class Seating:
    def __init__(
        self,
        game: AnyGame,
        player: Player,
        hosting: bool,
        named: bool,
        record: Callable[[Opponent], str] = lambda _: "",
    ) -> None:
        """With `named`, the first person's name is fixed. `record` words the one against a bot."""
        self._record = record
        self._game = game
        self._hosting = hosting
        self._named = named
        most = game.seat_counts[-1]
        kinds = list(seats_to_host(game) if hosting else game.default_seats)
        kinds += [EMPTY] * (most - len(kinds))
        first = player.piece or 0
        self.drafts = [
            SeatDraft(
                kind, Field("" if seat else player.name, LONGEST_NAME), (first + seat) % game.pieces
            )
            for seat, kind in enumerate(kinds)
        ]

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(draft.kind for draft in self.drafts if draft.kind != EMPTY)

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(
            Player(plain(draft.name.text) or f"Player {seat}", draft.piece, draft.answer)
            for seat, draft in enumerate(self.drafts, 1)
            if draft.kind == YOU
        )

    def _bots(self) -> dict[int, tuple[str, Opponent]]:
        """For each draft that is a bot's, how the table will show it, and its character."""
        players = iter(self.players)
        people = {at: next(players).name for at, d in enumerate(self.drafts) if d.kind == YOU}
        names = planned_names([draft.kind for draft in self.drafts], people)
        return {
            at: (f"{opponent.face} {names[at]} ({opponent.level})", opponent)
            for at, opponent in names.opponents.items()
        }

    def line_up(self) -> list[Line]:
        """A line for each player. Only the people at this keyboard have their pieces yet."""
        players, bots = iter(self.players), self._bots()
        return [
            [(f"{piece.shape} {next(players).name}", piece.ink)]
            if draft.kind == YOU
            else [(f"○ {bots[at][0] if at in bots else _KINDS[draft.kind][0]}", QUIET)]
            for at, draft in enumerate(self.drafts)
            if draft.kind != EMPTY
            for piece in [ALL_PIECES[draft.piece]]
        ]

    def rows(self) -> Iterator[Row]:
        bots = self._bots()
        for seat, draft in enumerate(self.drafts):
            words, help = _KINDS[draft.kind]
            if seat in bots:
                words, opponent = bots[seat]
                help = f"A bot. {help} {self._record(opponent)}".strip()
            yield Row(
                f"Seat {seat + 1}",
                "you" if draft.kind == YOU and not seat else words,
                help,
                change=partial(self._reseat, draft),
                section=None if seat else "Seats",
            )
            if draft.kind == YOU:
                yield from self._person_rows(seat, draft)

    def _person_rows(self, seat: int, draft: SeatDraft) -> Iterator[Row]:
        if self._named and not seat:
            yield Row("  Name", draft.name.text)
        else:
            yield Row("  Name", f"Player {seat + 1}", "Type a name.", field=draft.name)
        swap = partial(self._swap_piece, draft)
        yield Row("  Piece", piece_value(draft.piece), "A shape and a colour.", change=swap)
        if question := self._game.question:
            yield question_row(question, draft.answer, partial(setattr, draft, "answer"))

    def _reseat(self, draft: SeatDraft, by: int) -> None:
        kinds = [YOU, *([OPEN] if self._hosting else []), *LEVELS]
        if draft.kind == EMPTY or len(self.kinds) > self._game.seat_counts[0]:
            kinds.append(EMPTY)
        draft.kind = cycle(kinds, draft.kind, by)

    def _swap_piece(self, draft: SeatDraft, by: int) -> None:
        wanted = (draft.piece + by) % self._game.pieces
        for other in self.drafts:
            if other.piece == wanted:
                other.piece = draft.piece
        draft.piece = wanted


class DropInSeating(Seating):
    """One person here, and a number of bots. Each friend who joins adds a seat."""

    def line_up(self) -> list[Line]:
        counts = [(self.kinds.count(level), level) for level in LEVELS]
        others = [f"{count} {level} bot{'s' * (count > 1)}" for count, level in counts if count]
        if len(bots := self._bots()) <= len(LEVELS):
            others = [label for _, (label, _) in sorted(bots.items())]
        others += ["friends, as they join"] * self._hosting
        return [super().line_up()[0], *([(f"○ {other}", QUIET)] for other in others)]

    def rows(self) -> Iterator[Row]:
        rows = [
            *self._person_rows(0, self.drafts[0]),
            *bot_rows(self.kinds, self._count_bots, self._record),
        ]
        most = self._game.seat_counts[-1]
        heading = f"Players: up to {most}, as friends join"
        for index, row in enumerate(rows):
            section = heading if self._hosting else f"Players: {len(self.kinds)} of {most}"
            yield replace(row, label=text_of(row.label).strip(), section=None if index else section)

    def _count_bots(self, level: str, by: int) -> None:
        bots, most = [kind for kind in self.kinds if kind in LEVELS], len(self.drafts) - 1
        if by > 0 and len(bots) < most:
            bots.append(level)
        elif by < 0 and level in bots and (self._hosting or len(bots) > 1):
            bots.remove(level)
        kinds = [*bots, *[OPEN] * self._hosting, *[EMPTY] * most]
        for draft, kind in zip(self.drafts[1:], kinds, strict=False):
            draft.kind = kind

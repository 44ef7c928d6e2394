"""A puzzle, and the line of text that stores one."""

from collections.abc import Mapping

from honor_core.frozen import frozen
from honor_core.sticky_pit import rules
from honor_core.sticky_pit.actions import Action, parse
from honor_core.sticky_pit.board import SEATS, square
from honor_core.sticky_pit.state import Phase, State
from honor_core.sticky_pit.traffic import Traffic

GRADES = range(1, 6)
HEADER = "# grade game turn seat roll pawns traffic claims tried obvious chances"
_NONE = "-"


@frozen
class Puzzle:
    grade: int
    game: int
    """The seed of the game between bots that it comes from."""
    state: State
    """The die is rolled, and `state.seat` is to move."""
    obvious: Action
    """It gets more pawns home than the answer, or as many and more steps, at no more risk."""
    chances: Mapping[Action, int]
    """For each legal choice, the percentage of games that it won when they were played out."""

    @property
    def best(self) -> Action:
        return max(self.chances, key=self.chances.__getitem__)


def to_line(puzzle: Puzzle) -> str:
    state = puzzle.state
    fields = (
        puzzle.grade,
        puzzle.game,
        state.turn,
        state.seat,
        state.roll,
        ",".join(" ".join(_NONE if p is None else str(p) for p in own) for own in state.pawns),
        " ".join(map(str, state.traffic)),
        "".join(_NONE if claim is None else str(claim) for claim in state.claims),
        ",".join("".join(map(str, drawers)) for drawers in state.tried),
        puzzle.obvious,
        " ".join(f"{action}:{chance}" for action, chance in puzzle.chances.items()),
    )
    return "\t".join(map(str, fields))


def from_line(line: str) -> Puzzle:
    grade, game, turn, seat, roll, pawns, traffic, claims, tried, obvious, chances = line.split(
        "\t"
    )
    state = State(
        phase=Phase.ROLL,
        seat=SEATS[int(seat)],
        turn=int(turn),
        pawns=tuple(
            tuple(None if name == _NONE else square(name) for name in own.split())
            for own in pawns.split(",")
        ),
        traffic=Traffic(*map(square, traffic.split())),
        claims=tuple(None if claim == _NONE else int(claim) for claim in claims),
        tried=tuple(tuple(map(int, drawers)) for drawers in tried.split(",")),
    )
    pairs = (pair.split(":") for pair in chances.split())
    return Puzzle(
        int(grade),
        int(game),
        rules.roll_to_move(state, int(roll))[0],
        parse(obvious),
        {parse(action): int(chance) for action, chance in pairs},
    )

"""The person's cursor among their options. It is always on a whole, legal action."""

from collections.abc import Callable, Sequence

from honor_core.sticky_pit.actions import Action, Ask, Move, Place
from honor_core.sticky_pit.board import Square

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


def origin_of(action: Action) -> Square | None:
    return action.origin if isinstance(action, Move) else None


def target_of(action: Action) -> Square | None:
    return action.target if isinstance(action, Move | Place) else None


def _reading_order(square: Square | None) -> tuple[int, int]:
    return (1, 0) if square is None else (-square.row, square.column)


class Picker:
    def __init__(
        self,
        options: Sequence[Action],
        suggestion: Action | None,
        best_of: Callable[[Sequence[Action]], Action],
    ) -> None:
        """`best_of` says where the cursor starts among the moves of another pawn."""
        self._best_of = best_of
        self.options = sorted(
            options, key=lambda o: (_reading_order(origin_of(o)), _reading_order(target_of(o)))
        )
        self.suggestion = suggestion or best_of(options)
        self.current = self.suggestion
        self.advises = True
        """False in a puzzle, where the cursor's first place is no advice."""

    @property
    def pawn(self) -> Square | None:
        return origin_of(self.current)

    @property
    def numbered(self) -> list[Action]:
        """What the digits pick from: the chosen pawn's moves, or the places, or the drawers."""
        if self.pawn is None:
            return [option for option in self.options if isinstance(option, Place | Ask)]
        return self.moves_of(self.pawn)

    def moves_of(self, pawn: Square | None) -> list[Action]:
        return [option for option in self.options if origin_of(option) == pawn]

    def onto(self, square: Square) -> Action | None:
        """An option that ends on the square, the chosen pawn's if it has one."""
        return next((o for o in (*self.numbered, *self.options) if target_of(o) == square), None)

    def take_pawn(self, pawn: Square | None) -> None:
        moves = self.moves_of(pawn)
        self.current = self.suggestion if self.suggestion in moves else self._best_of(moves)

    def next_pawn(self, step: int) -> None:
        """A pass, where there is one, comes after the last pawn."""
        pawns = list(dict.fromkeys(map(origin_of, self.options)))
        if len(pawns) == 1:
            self._cycle(step)
        else:
            self.take_pawn(pawns[(pawns.index(self.pawn) + step) % len(pawns)])

    def steer(self, arrow: str) -> None:
        """Go to the nearest marked square that way. Only Tab changes the pawn."""
        (dx, dy), here = _WAYS[arrow], target_of(self.current)
        if here is None:
            self._cycle(dx - dy)
            return
        ahead = []
        for option in self.numbered:
            if (square := target_of(option)) is not None:
                right, up = square.column - here.column, square.row - here.row
                along, aside = right * dx + up * dy, abs(right * dy + up * dx)
                if along > 0:
                    ahead.append((along + 2 * aside, option))
        if ahead:
            self.current = min(ahead, key=lambda pair: pair[0])[1]

    def _cycle(self, step: int) -> None:
        self.current = self.options[(self.options.index(self.current) + step) % len(self.options)]

"""A saved game as the list of moments at which a replay stops."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from dataclasses import replace

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_net.news import WentAway, Why
from honor_net.status import Presence, SeatInfo
from honor_net.steps import Drawing
from honor_net.storage.saved_game import SavedGame
from honor_tui.kit.journal import as_named, with_names
from honor_tui.kit.lines import Line


@frozen
class Position:
    shown: int
    """The board stands as it did after the step of this index."""
    turn: int
    """The turn in which that step was taken. 0 is the opening."""
    told: int
    """How many lines of the log had been written."""
    drawing: Drawing | None = None
    """The picture of the round that comes next, which takes the board's place."""


class Positions:
    def __init__(self, saved: SavedGame, stop_at: Collection[int] = ()) -> None:
        """It stops at the steps of these indexes too, even if they tell nothing."""
        self.saved = saved
        mine = [seat.seat for seat in saved.seats if seat.mine]
        self.owner: Seat | None = mine[0] if len(mine) == 1 else None
        self.log: list[tuple[int, Line]] = []
        """Each line with its turn."""
        self.stops: list[Position] = []
        for index, step in enumerate(saved.steps):
            turn = saved.steps[index - 1].turn if index else 0
            if step.drawing:
                self.stops.append(Position(index - 1, turn, len(self.log), step.drawing))
            lines = step.lines(self.owner)
            self.log += [
                (turn, with_names(line, as_named(saved.seats, step.names))) for line in lines
            ]
            if lines or step.drawing or index in (0, len(saved.steps) - 1, *stop_at):
                self.stops.append(Position(index, turn, len(self.log)))
        self._removed_at = {
            seat: index
            for index, step in enumerate(saved.steps)
            for change in step.changes
            if isinstance(change, WentAway) and change.why is Why.REMOVED
            for seat, name in enumerate(step.names)
            # A machine with several seats goes by their names joined.
            if f" and {name} and " in f" and {change.name} and "
        }
        self._turns = [stop.turn for stop in self.stops]
        self.last = len(self.stops) - 1
        self.turns = self._turns[-1]
        self.pictures = [place for place, stop in enumerate(self.stops) if stop.drawing]
        self.marked = {
            stop.shown: place
            for place, stop in enumerate(self.stops)
            if stop.shown in stop_at and not stop.drawing
        }
        """The place of each of `stop_at`."""
        self.drawings = [stop.drawing for stop in self.stops if stop.drawing]

    def seats_at(self, index: int) -> tuple[SeatInfo, ...]:
        """The seats as they were after that step."""
        seats = as_named(self.saved.seats, self.saved.steps[index].names)
        return tuple(
            replace(seat, presence=Presence.HERE)
            if seat.presence is Presence.REMOVED and index < self._removed_at.get(seat.seat, 0)
            else seat
            for seat in seats
        )

    def end_of(self, turn: int) -> int:
        """The last stop in a turn, or the nearest to it."""
        return max(0, bisect_right(self._turns, turn) - 1)

    def next_turn(self, place: int) -> int:
        return self.end_of(self._turns[min(place + 1, self.last)])

    def previous_turn(self, place: int) -> int:
        return max(0, bisect_left(self._turns, self._turns[place]) - 1)

    def next_picture(self, place: int) -> int:
        return next((at for at in self.pictures if at > place), self.pictures[0])

    def next_marked(self, place: int) -> int:
        places = self.marked.values()
        return next((at for at in places if at > place), min(places))

    def lines(self, end: int, most: int) -> list[Line]:
        return [line for _, line in self.log[max(0, end - most) : end]]

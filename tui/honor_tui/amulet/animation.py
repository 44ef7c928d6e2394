"""Animates events: the needle turns, a piece walks, a card flies, the winner celebrates."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from honor_core.amulet import events as ev
from honor_core.amulet.cards import Card
from honor_core.amulet.state import View
from honor_core.frozen import frozen
from honor_core.game import Event, Seat
from honor_tui.amulet.spinner import SPIN_SECONDS, angle_during_spin, angle_of
from honor_tui.kit.motion import Motion
from honor_tui.kit.palette import BAD, GOOD, SELECTED, Ink

_STEP_SECONDS = 0.13
_FLIGHT_STOPS = 5
"""Each move of a card costs bytes, so it makes only this many, however slowly it flies."""


class Place(Enum):
    PILE = auto()
    DISCARDS = auto()
    HAND = auto()
    PIECE = auto()


@frozen
class Flight:
    seat: Seat
    card: Card | None
    start: Place
    end: Place
    progress: float


@frozen
class Bubble:
    """A word or two over a piece."""

    seat: Seat
    text: str
    ink: Ink


class Animation:
    """What the board shows on top of one view, until the next replaces it."""

    def __init__(self, view: View, motion: Motion) -> None:
        self._motion = motion
        self._sides = view.settings.spinner
        self.positions = list(view.positions)
        self.needle = None if view.spin is None else angle_of(view.spin, self._sides)
        self.started = False
        self.flight: Flight | None = None
        self.bubble: Bubble | None = None
        self.blaze: float | None = None
        """The progress of the winner's celebration, from 0 to 1."""

    async def act(self, events: Sequence[Event]) -> None:
        self.started = True
        for event in events:
            match event:
                case ev.Spun(_, value):
                    await self._motion.play(
                        SPIN_SECONDS, partial(self._turn, self.needle or 0.0, value)
                    )
                    await self._motion.pause(0.25)
                case ev.Walked(seat, start, end):
                    seconds = _STEP_SECONDS * (end - start)
                    await self._motion.play(seconds, partial(self._walk, seat, start, end))
                case ev.Drew(seat, _, dealt):
                    await self._fly(seat, None, Place.PILE, Place.HAND, 0.08 if dealt else 0.3)
                case ev.Played(seat, card, obstacle):
                    await self._fly(seat, card, Place.HAND, Place.PIECE, 0.3)
                    if obstacle:
                        words = "Amulet!" if card is Card.AMULET else f"{card.label} card!"
                        await self._say(seat, words, SELECTED if card is Card.AMULET else GOOD)
                case ev.Discarded(seat, card):
                    await self._fly(seat, card, Place.HAND, Place.DISCARDS, 0.3)
                case ev.Reshuffled():
                    for _ in range(3):
                        await self._fly(0, None, Place.DISCARDS, Place.PILE, 0.15)
                case ev.Stopped(seat, _, lost):
                    await self._say(seat, "Blocked!" if lost else "Halt!", BAD)
                case ev.WentFirst(seat):
                    await self._say(seat, "Me first!", GOOD)
                case ev.Arrived(seat):
                    await self._say(seat, "Made it!", SELECTED)
                case ev.Won():
                    await self._motion.play(2.6, partial(setattr, self, "blaze"))
                    self.blaze = None

    def _turn(self, start: float, value: int, progress: float) -> None:
        self.needle = angle_during_spin(start, value, self._sides, progress)

    def _walk(self, seat: Seat, start: int, end: int, progress: float) -> None:
        self.positions[seat] = min(end, start + 1 + int(progress * (end - start)))

    async def _fly(
        self, seat: Seat, card: Card | None, start: Place, end: Place, seconds: float
    ) -> None:
        def frame(progress: float) -> None:
            stop = int(progress * _FLIGHT_STOPS) / (_FLIGHT_STOPS - 1)
            self.flight = Flight(seat, card, start, end, stop) if progress < 1 else None

        await self._motion.play(seconds, frame)

    async def _say(self, seat: Seat, text: str, ink: Ink) -> None:
        self.bubble = Bubble(seat, text, ink)
        await self._motion.pause(0.5)
        self.bubble = None

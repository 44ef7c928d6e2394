"""The values that a board is given, and the actions that it offers in return."""

from collections.abc import Sequence
from dataclasses import field
from itertools import dropwhile, takewhile
from typing import Any, Generic, TypeVar

from honor_core.chance import Stream
from honor_core.frozen import frozen
from honor_core.game import AnyGame, Choice, Event, Need, Roll, Seat, Setup
from honor_core.house_rules import Rules, settle
from honor_net.status import Presence, SeatInfo
from honor_net.steps import Drawing, Step
from honor_tui.kit.journal import piece_of
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ALL_PIECES, Piece

__all__ = ["Forced", "LabelledAction", "Offer", "Scene"]

V = TypeVar("V")
A = TypeVar("A")


@frozen
class Scene(Generic[V]):
    """One moment of a game, as one seat may see it."""

    view: V
    viewer: Seat | None
    """Whose view it is. None for a spectator, and while a shared keyboard's hand is covered."""
    seats: tuple[SeatInfo, ...]
    rules: Rules
    need: Need
    turn: int
    covered: Seat | None = None
    """The seat whose cards are face down until its owner asks to see them."""
    drawing: Drawing | None = None
    """The picture, if the game's last move was a round that had one."""
    recent: tuple[Event, ...] = field(default=(), compare=False)
    """The masked events of this turn, and of one turn for each seat before it."""

    @staticmethod
    def of(
        step: Step,
        viewer: Seat | None,
        seats: tuple[SeatInfo, ...],
        rules: Rules,
        covered: Seat | None = None,
        steps: Sequence[Step] = (),
    ) -> "Scene[Any]":
        """The scene after one of a table's steps. Given all its `steps`, news keeps the picture."""
        earlier = dropwhile(lambda each: each is not step, reversed(steps))
        first = step.turn - len(seats)
        lap = list(takewhile(lambda each: each.turn >= first, earlier))
        moved = step if step.transition else next((s for s in lap if s.transition), step)
        # The oldest step began the first of these turns, so its events belong to the one before.
        recent = tuple(event for each in reversed(lap[:-1]) for event in each.events(viewer))
        view = step.view(viewer)
        return Scene(
            view, viewer, seats, rules, step.need, step.turn, covered, moved.drawing, recent
        )

    @staticmethod
    def opening(game: AnyGame) -> "Scene[Any]":
        """A sample game under the default rules, as the first seat to act sees it."""
        rules, count = settle(game.house_rules, {}), len(game.default_seats)
        state, chance = game.start(Setup(rules, (None,) * count)), Stream("opening")
        while isinstance(need := game.need(state), Roll) and need.automatic:
            state, _ = game.apply(state, 1 + chance.below(need.sides))
        viewer = need.seat if isinstance(need, Choice | Roll) else 0
        names = [piece.name.title() for piece in ALL_PIECES[:count]]
        seats = tuple(
            SeatInfo(seat, names[seat], "person", seat, None, Presence.HERE, seat == viewer)
            for seat in range(count)
        )
        return Scene(game.view(state, viewer), viewer, seats, rules, need, game.turn(state))

    @property
    def me(self) -> Seat | None:
        """Who "you" is. At a shared keyboard, that is the seat whose view it is."""
        mine = [info.seat for info in self.seats if info.mine]
        if len(mine) == 1:
            return mine[0]
        return self.viewer if self.viewer in mine else None

    def piece(self, seat: Seat) -> Piece:
        return piece_of(self.seats[seat])


@frozen
class Offer(Generic[A]):
    """A choice or a roll that the game wants from the person who uses this board."""

    need: Choice[A] | Roll
    suggestion: A | None = None
    """For a `Choice`, what the medium bot would do. Enter must take it."""

    @staticmethod
    def of(step: Step) -> "Offer[Any] | None":
        """What a person in the seat in turn is asked after a step, if anything."""
        need = step.need
        if isinstance(need, Choice):
            chance = Stream("suggestion", step.turn)
            bot = step.game.bot("medium")
            return Offer(need, bot.choose(step.view(need.seat), need.options, chance))
        return Offer(need) if isinstance(need, Roll) and not need.automatic else None


@frozen
class Forced:
    """What the prompt says while a person's only option is taken for them."""

    prompt: tuple[Line, Line]
    must_be_read: bool = False
    """It stays long enough to read at any speed, and no key skips it."""


@frozen
class LabelledAction:
    """Something that the person can do now, for a button or a menu."""

    label: str
    """Such as "Move B2 to E5". It never names a key."""
    value: object
    """What to pass to the board's `take`: one of the game's options, or the `Roll` that is due."""
    suggested: bool = False
    answers: bool = True
    """False if it only changes what the board shows."""

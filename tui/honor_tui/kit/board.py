"""The base of a game's widget. It shows views and posts messages; it holds no table and no rules.

The screen around it calls, for each step of the game:

    await board.animate_step(events, after)    # unless the step is jumped over
    board.show(after)

and, when the game waits for a person at this keyboard, `board.set_offer(offer)`. The board answers
with `choose` or `roll`. Replays and spectators never get an offer, and may `show` any scene.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual.geometry import Region
from textual.message import Message

from honor_core.chance import Stream
from honor_core.game import AnyGame, Choice, Event, Need, Roll, Seat
from honor_core.house_rules import Rules
from honor_net.status import SeatInfo
from honor_net.steps import Step
from honor_tui.kit.journal import paint_journal_box, piece_of
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.motion import Motion
from honor_tui.kit.painted import Painted
from honor_tui.kit.palette import Piece
from honor_tui.kit.surface import Surface

V = TypeVar("V")
A = TypeVar("A")


@dataclass(frozen=True, slots=True)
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
    """The seat whose secrets are face down until its owner asks to see them."""

    @staticmethod
    def of(
        step: Step,
        viewer: Seat | None,
        seats: tuple[SeatInfo, ...],
        rules: Rules,
        covered: Seat | None = None,
    ) -> "Scene[Any]":
        return Scene(step.view(viewer), viewer, seats, rules, step.need, step.turn, covered)

    def piece(self, seat: Seat) -> Piece:
        return piece_of(self.seats[seat])


@dataclass(frozen=True, slots=True)
class Offer(Generic[A]):
    """The game waits for a person at this keyboard."""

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


class Board(Painted, Generic[V, A]):
    """Override `paint`, `prompt` and `keys`, and the rest at will.

    It gets every row but the first and the last four: 80 by 19 at the least. It paints its own
    panel of seats, and calls `paint_log`. The screen repaints it after each key, and keeps these
    keys for itself: ? F1 Esc T L H N I G + = - [ ] End.
    """

    DEFAULT_CSS = "Board { margin: 1 0 4 0; }"

    secrets: ClassVar[bool] = False
    """Views differ by seat, so people who share a keyboard need a cover between their turns."""

    @dataclass
    class Chosen(Message):
        action: object

    class Rolled(Message):
        """The person asked for their roll."""

    class Remarked(Message):
        """`remark` or `prompt` changed other than by a key or a click."""

    def __init__(self, game: AnyGame, scene: Scene[V]) -> None:
        super().__init__()
        self.game = game
        self.scene = scene
        self.offer: Offer[A] | None = None
        self.motion = Motion(self)
        self.journal: Sequence[Line] = ()
        """The log's lines, which the screen sets."""
        self.remark: Line = ""
        """Shown in place of the second line of the prompt, until the next key."""

    def show(self, scene: Scene[V]) -> None:
        """Jump to a scene. Extend this to drop whatever an animation left behind."""
        self.scene = scene
        self.repaint()

    async def animate_step(self, events: Sequence[Event], after: Scene[V]) -> None:
        """Act out masked events with `self.motion`, while `self.scene` is the one before them."""

    def set_offer(self, offer: Offer[A] | None) -> None:
        """Begin or end the person's go. Extend this to put a cursor on the suggestion."""
        self.offer = offer
        self.repaint()

    def prompt(self) -> tuple[Line, Line]:
        """Two lines of 78 cells: how things stand, then "Enter: ..." and the other choices.

        With no offer, what the seat in turn is doing; if that is empty the screen names the seat.
        """
        return "", ""

    def keys(self) -> Sequence[Key]:
        """The keys that work now, Enter first. Some, such as an overlay's, need no offer."""
        return ()

    def hint(self) -> Line:
        """For the H key, during an offer: a good move and the reason for it."""
        return "Enter takes the suggested move."

    def legend(self) -> Sequence[tuple[str, str]]:
        """Headings and paragraphs for the help: how to read this board."""
        return ()

    def choose(self, action: A) -> None:
        """Answer a `Choice`. If the rules refuse it, their reason becomes the remark."""
        self.post_message(self.Chosen(action))

    def roll(self) -> None:
        self.post_message(self.Rolled())

    def say(self, remark: Line) -> None:
        """Tell the person something, such as why a pick is illegal."""
        self.remark = remark
        self.post_message(self.Remarked())

    def paint_log(self, surface: Surface, region: Region) -> None:
        """Paint the log, frame and all, in a region of at least 22 by 4."""
        paint_journal_box(surface, region, self.journal)


AnyBoard = Board[Any, Any]

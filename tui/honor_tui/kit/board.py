"""The base of a game's widget. It shows scenes and posts messages; it holds no table and no rules.

The screen around it calls, for each step of the game:

    await board.animate_step(events, after)    # unless the step is jumped over
    board.show(after)

and, when the game waits for a person at this keyboard, `board.set_offer(offer)`. The board answers
with a `Chosen` or `Rolled` message. Replays and spectators never get an offer, and the game's
own screens make none for a step that decides nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar, Unpack, cast

from textual import events
from textual.geometry import Region
from textual.reactive import var

from honor_core.game import AnyGame, Event
from honor_tui.kit.board_painter import BoardPainter, offered_actions, plain_label, take_offered
from honor_tui.kit.journal import paint_journal_box
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.lines import Line
from honor_tui.kit.motion import Motion
from honor_tui.kit.page import Page
from honor_tui.kit.painted import Painted, WidgetMessage, WidgetOptions
from honor_tui.kit.scene import Forced, LabelledAction, Offer, Scene
from honor_tui.kit.surface import Surface

__all__ = ["AnyBoard", "Board", "Forced", "LabelledAction", "Offer", "PainterBoard", "Scene"]

V = TypeVar("V")
A = TypeVar("A")


class Board(Painted, Generic[V, A], can_focus=True, can_focus_children=False):
    """Override `paint`, `prompt` and `keys`, and any of the rest.

    On one of the game's pages it gets every row but the first and the last four, which is at
    least 80 by 19. There it never takes the focus: the page runs its keys, repaints it after each,
    and keeps these for itself: ? F1 Esc T L H N I G + = - [ ] End. Anywhere else, it takes the
    focus and runs its own keys.
    """

    SCOPED_CSS = False
    DEFAULT_CSS = "Page Board { margin: 1 0 4 0; }"

    secrets: ClassVar[bool] = False
    """Views differ by seat, so people who share a keyboard need a cover between their turns."""

    scene: var[Scene[V]] = var(cast("Any", None), init=False, always_update=True)
    offer: var[Offer[A] | None] = var(None, init=False, always_update=True)
    journal: var[Sequence[Line]] = var((), init=False, always_update=True)
    """The lines of the log, oldest first."""
    remark: var[Line] = var("", init=False)
    """Shown in place of the second line of the prompt, until the next key."""

    @dataclass
    class Chosen(WidgetMessage):
        """The person chose one of the game's actions."""

        action: object

    class Rolled(WidgetMessage):
        """The person asked for their roll."""

    class Remarked(WidgetMessage):
        """`remark` or `prompt` may have changed."""

    def __init__(self, game: AnyGame, scene: Scene[V], **options: Unpack[WidgetOptions]) -> None:
        super().__init__(**options)
        self.game = game
        self.set_reactive(Board.scene, scene)  # type: ignore[misc]
        self.motion = Motion(self)

    def show(self, scene: Scene[V]) -> None:
        """Jump to a scene. Extend this to drop whatever an animation left behind."""
        self.scene = scene

    async def animate_step(self, events: Sequence[Event], after: Scene[V]) -> None:
        """Animate masked events with `self.motion`, while `self.scene` is the one before them."""

    def set_offer(self, offer: Offer[A] | None) -> None:
        """Begin or end the person's move. Extend this to put a cursor on the suggestion."""
        self.offer = offer

    def prompt(self) -> tuple[Line, Line]:
        """Two lines of 78 cells: how things stand, then "Enter: ..." and the other choices.

        With no offer, what the seat in turn is doing; if that is empty the screen names the seat.
        """
        return "", ""

    def forced(self, action: A) -> Forced | None:
        """The prompt while this, the person's only option, is taken. None leaves the usual one."""
        return None

    def keys(self) -> Sequence[Key]:
        """The keys that work now, Enter first. Some, such as an overlay's, need no offer."""
        return ()

    def actions(self) -> list[LabelledAction]:
        """Everything that the person can do now, with labels for buttons or a menu."""
        return list(offered_actions(self.offer, plain_label))

    def take(self, value: object) -> None:
        """Do one of the `actions`. Any other value raises `IllegalAnswerError`."""
        take_offered(self.offer, value, self.choose, self.roll)

    def hint(self) -> Line:
        """For the H key, during an offer: a good move and the reason for it."""
        return "Enter takes the suggested move."

    def legend(self) -> Sequence[tuple[str, str]]:
        """Headings and paragraphs for the help: how to read this board."""
        return ()

    def choose(self, action: A) -> None:
        """Answer a `Choice`. If the rules refuse it, their reason becomes the remark."""
        self.post_message(self.Chosen(action).sent_by(self))

    def roll(self) -> None:
        self.post_message(self.Rolled().sent_by(self))

    def say(self, remark: Line) -> None:
        """Tell the person something, such as why a pick is illegal."""
        self.remark = remark
        self._post_remarked()

    def paint_log(self, surface: Surface, region: Region) -> None:
        """Paint the log with its frame, in a region of at least 22 by 4."""
        paint_journal_box(surface, region, self.journal, "Log (L: all)" if self._in_page else "Log")

    @property
    def _in_page(self) -> bool:
        return any(isinstance(node, Page) for node in self.ancestors)

    def allow_focus(self) -> bool:
        return super().allow_focus() and not self._in_page

    def on_key(self, event: events.Key) -> None:
        # Tab moves a cursor on the boards, so Shift+Tab is left as the way out of the widget.
        if not self.has_focus or event.key == "shift+tab":
            return
        self.remark = ""
        if dispatch(self.keys(), event):
            event.stop()
            event.prevent_default()
            self.repaint()
        self._post_remarked()

    def _post_remarked(self) -> None:
        self.post_message(self.Remarked().sent_by(self))

    def _watch_scene(self) -> None:
        self.repaint()

    _watch_offer = _watch_journal = _watch_scene


class PainterBoard(Board[V, A]):
    """A board that leaves the painting, the keys and the actions to a `BoardPainter`."""

    def __init__(self, painter: BoardPainter[V, A], **options: Unpack[WidgetOptions]) -> None:
        super().__init__(painter.game, painter.scene, **options)
        self.painter = painter
        self.motion = painter.motion
        self.set_reactive(Board.offer, painter.offer)  # type: ignore[misc]
        painter.on_choose = self.choose
        painter.on_roll = self.roll
        painter.on_remark = self.say
        painter.on_prompt = self._post_remarked
        painter.on_change = self.repaint
        painter.paint_log = self.paint_log

    def watch_scene(self, scene: Scene[V]) -> None:
        self.painter.show(scene)
        if self.offer is not self.painter.offer:
            self.offer = self.painter.offer

    def watch_offer(self, offer: Offer[A] | None) -> None:
        self.painter.set_offer(offer)

    def watch_journal(self, journal: Sequence[Line]) -> None:
        self.painter.journal = journal

    def paint(self, surface: Surface) -> None:
        self.painter.look = self.look
        self.painter.paint(surface)

    async def animate_step(self, events: Sequence[Event], after: Scene[V]) -> None:
        self.painter.look = self.look
        await self.painter.animate_step(events, after)

    def prompt(self) -> tuple[Line, Line]:
        return self.painter.prompt()

    def forced(self, action: A) -> Forced | None:
        return self.painter.forced(action)

    def keys(self) -> Sequence[Key]:
        return self.painter.keys()

    def actions(self) -> list[LabelledAction]:
        return self.painter.actions()

    def take(self, value: object) -> None:
        self.painter.take(value)

    def hint(self) -> Line:
        return self.painter.hint()

    def legend(self) -> Sequence[tuple[str, str]]:
        return self.painter.legend()


AnyBoard = Board[Any, Any]

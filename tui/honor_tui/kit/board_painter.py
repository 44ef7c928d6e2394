"""A game's board without a widget: it paints on a `Surface`, and needs no running app."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from textual.geometry import Region

from honor_core.errors import IllegalAnswerError
from honor_core.game import AnyGame, Event, Roll
from honor_tui.kit.journal import paint_journal_box
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.look import Look
from honor_tui.kit.motion import Motion
from honor_tui.kit.palette import QUIET
from honor_tui.kit.scene import Forced, LabelledAction, Offer, Scene
from honor_tui.kit.surface import Surface

__all__ = ["BoardPainter", "paint_too_small"]

V = TypeVar("V")
A = TypeVar("A")


def _ignore(*_: object) -> None:
    pass


class BoardPainter(Generic[V, A]):
    """What one person sees of a game and can do in it. Painters share no state.

    Give it scenes and offers, and set its `on_` callbacks. Input is `take` with a value from
    `actions`, `Surface.click` on the surface last painted, or one of its `keys`. Paint again
    after any of those, and whenever it calls `on_change`.
    """

    def __init__(self, game: AnyGame, scene: Scene[V], look: Look | None = None) -> None:
        self.game = game
        self.scene = scene
        self.look = look or Look()
        self.offer: Offer[A] | None = None
        self.journal: Sequence[Line] = ()
        """The lines of the log, oldest first."""
        self.motion = Motion(self)
        self.on_choose: Callable[[A], object] = _ignore
        self.on_roll: Callable[[], object] = _ignore
        self.on_remark: Callable[[Line], object] = _ignore
        """Gets a line to show, such as why a move is illegal. An empty one clears the last."""
        self.on_prompt: Callable[[], object] = _ignore
        """Called when an animation has changed what `prompt` returns."""
        self.on_change: Callable[[], object] = _ignore
        self.paint_log: Callable[[Surface, Region], object] = self._paint_log

    def paint(self, surface: Surface) -> None:
        """Paint everything on a blank surface of any size."""
        raise NotImplementedError

    def repaint(self) -> None:
        self.on_change()

    def show(self, scene: Scene[V]) -> None:
        """Jump to a scene. An offer that does not belong to it is withdrawn."""
        moved, self.scene = scene.view != self.scene.view, scene
        if moved and self.offer:
            self.set_offer(self.offer if self.offer.need == scene.need else None)
        self.repaint()

    async def animate_step(self, events: Sequence[Event], after: Scene[V]) -> None:
        """Animate masked events with `self.motion`, while `self.scene` is the one before them."""

    def set_offer(self, offer: Offer[A] | None) -> None:
        """Begin or end the person's move."""
        self.offer = offer
        self.repaint()

    def actions(self) -> list[LabelledAction]:
        """Everything that the person can do now."""
        return list(offered_actions(self.offer, self.label))

    @property
    def picked(self) -> object:
        """The value of the action under the cursor, if there is a cursor."""
        return None

    def label(self, value: A | Roll) -> str:
        """The name of an option, or of the roll that is due."""
        return plain_label(value)

    def take(self, value: object) -> None:
        """Do one of the `actions`. Any other value raises `IllegalAnswerError`."""
        take_offered(self.offer, value, self.on_choose, self.on_roll)

    def prompt(self) -> tuple[Line, Line]:
        """Two lines of up to 78 cells: how things stand, then what Enter does.

        With `Look.touch` neither names a key, and the second may be empty.
        """
        return "", ""

    def forced(self, action: A) -> Forced | None:
        """The prompt while this, the person's only option, is taken. None leaves the usual one."""
        return None

    def keys(self) -> Sequence[Key]:
        """The keys that work now, Enter first."""
        return ()

    def hint(self) -> Line:
        """During an offer: a good move and the reason for it."""
        return ""

    def legend(self) -> Sequence[tuple[str, str]]:
        """Headings and paragraphs that explain how to read the board."""
        return ()

    def _paint_log(self, surface: Surface, region: Region) -> None:
        paint_journal_box(surface, region, self.journal, "Log")


def plain_label(value: object) -> str:
    text = "roll" if isinstance(value, Roll) else str(value)
    return text[:1].upper() + text[1:]


def offered_actions(
    offer: Offer[Any] | None, label: Callable[[Any], str]
) -> Iterator[LabelledAction]:
    if offer is None:
        return
    if isinstance(offer.need, Roll):
        yield LabelledAction(label(offer.need), offer.need, suggested=True)
        return
    for option in offer.need.options:
        yield LabelledAction(label(option), option, option == offer.suggestion)


def take_offered(
    offer: Offer[A] | None, value: Any, choose: Callable[[A], object], roll: Callable[[], object]
) -> None:
    if not any(action.value == value for action in offered_actions(offer, str)):
        raise IllegalAnswerError(f"{plain_label(value)[:40]!r} is not on offer now.")
    (roll if isinstance(value, Roll) else partial(choose, value))()


def paint_too_small(surface: Surface, width: int, height: int) -> None:
    """Say that a picture needs at least this many cells."""
    rows = wrap(f"Too small: needs {width}x{height}", surface.width, QUIET)
    for y, row in enumerate(rows, max(0, (surface.height - len(rows)) // 2)):
        surface.centre(y, row)

"""The hand and the spinner as Textual widgets. `AmuletBoard` contains one of each."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from random import randint
from typing import ClassVar, Unpack

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.reactive import var

from honor_core.amulet.cards import Card
from honor_tui.amulet.hand import HandView, paint_cards
from honor_tui.amulet.spinner import SPIN_SECONDS, angle_during_spin, angle_of, paint_spinner
from honor_tui.kit.lines import Line
from honor_tui.kit.motion import Motion
from honor_tui.kit.painted import Painted, WidgetMessage, WidgetOptions
from honor_tui.kit.surface import Surface

__all__ = ["Hand", "Spinner"]


class Hand(Painted, can_focus=True):
    """A row of Amulet cards with a cursor. Its attributes are those of `HandView`."""

    DEFAULT_CSS = "Hand { width: auto; height: auto; max-width: 100%; max-height: 100%; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "move(-1)", "Previous card", show=False),
        Binding("right,down", "move(1)", "Next card", show=False),
        Binding("enter,space", "select", "Select"),
        *(Binding(str(n), f"highlight({n - 1})", f"Card {n}", show=False) for n in range(1, 10)),
    ]

    cards: var[Sequence[Card | None]] = var((), init=False)
    cursor: var[int | None] = var(0, init=False)
    notes: var[Sequence[str]] = var((), init=False)
    spent: var[Sequence[int]] = var((), init=False)
    buttons: var[Sequence[str]] = var((), init=False)
    owner: var[Line] = var("Your", init=False)

    @dataclass
    class Highlighted(WidgetMessage):
        """The person moved the cursor. For a button or a face-down card, `card` is None."""

        index: int
        card: Card | None

    @dataclass
    class Selected(WidgetMessage):
        """The person pressed Enter, or clicked a button or the highlighted card."""

        index: int
        card: Card | None

    def __init__(
        self,
        cards: Sequence[Card | None] = (Card.OWL, Card.DRAGON, Card.AMULET),
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(**options)
        self.cards = cards

    @property
    def view(self) -> HandView:
        return HandView(self.cards, self.cursor, self.notes, self.spent, self.buttons, self.owner)

    def show(self, view: HandView) -> None:
        """Set every attribute at once."""
        # The cursor goes last, as it is kept within the cards and the buttons.
        for field in sorted(fields(view), key=lambda field: field.name == "cursor"):
            setattr(self, field.name, getattr(view, field.name))

    def paint(self, surface: Surface) -> None:
        paint_cards(surface, self.view, self.look, self._clicked)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return 40

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 6

    def action_move(self, step: int) -> None:
        if self._count:
            self.action_highlight(0 if self.cursor is None else (self.cursor + step) % self._count)

    def action_highlight(self, index: int) -> None:
        if index < self._count:
            self.cursor = index
            self.post_message(self.Highlighted(index, self._card(index)).sent_by(self))

    def action_select(self) -> None:
        if self.cursor is not None and self._count:
            self._select(self.cursor)

    def validate_cursor(self, cursor: int | None) -> int | None:
        return None if cursor is None else max(0, min(cursor, self._count - 1))

    def _watch_cards(self) -> None:
        self.cursor = self.cursor
        self.repaint()

    def _watch_cursor(self) -> None:
        self.repaint()

    _watch_buttons = _watch_cards
    _watch_notes = _watch_spent = _watch_owner = _watch_cursor

    @property
    def _count(self) -> int:
        return len(self.cards) + len(self.buttons)

    def _card(self, index: int) -> Card | None:
        return self.cards[index] if index < len(self.cards) else None

    def _select(self, index: int) -> None:
        self.post_message(self.Selected(index, self._card(index)).sent_by(self))

    def _clicked(self, index: int) -> None:
        if self.cursor in (index, None) or index >= len(self.cards):
            self._select(index)
        else:
            self.action_highlight(index)


class Spinner(Painted, can_focus=True):
    """A dial with a needle. Enter or a click spins it to a random number.

    With `auto_spin` off it only posts `Pressed`, and the app decides the number for `spin_to`.
    """

    DEFAULT_CSS = "Spinner { width: auto; height: auto; max-width: 100%; max-height: 100%; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "press", "Spin")]

    sides: var[int] = var(6, init=False)
    value: var[int | None] = var(None, init=False, always_update=True)
    """The latest number. Setting it moves the needle there at once."""
    angle: var[float | None] = var(None, init=False)
    """The needle, in turns clockwise from the top. None is its place before the first spin."""

    class Pressed(WidgetMessage):
        """The person asked for a spin."""

    @dataclass
    class Stopped(WidgetMessage):
        """The needle has come to rest after `spin_to`."""

        value: int

    def __init__(
        self, sides: int = 6, *, auto_spin: bool = True, **options: Unpack[WidgetOptions]
    ) -> None:
        super().__init__(**options)
        self._painted: object = None
        self.sides = sides
        self.auto_spin = auto_spin
        self.motion = Motion(self)
        self._spinning = False

    async def spin_to(self, value: int) -> None:
        """Turn the needle to a number from 1 to `sides`, and then post `Stopped`."""
        self.validate_value(value)
        start, sides = self.angle or 0.0, self.sides

        def frame(progress: float) -> None:
            self.angle = angle_during_spin(start, value, sides, progress)

        self._spinning = True
        try:
            await self.motion.play(SPIN_SECONDS, frame)
        finally:
            self._spinning = False
        if sides == self.sides:
            self.value = value
            self.post_message(self.Stopped(value).sent_by(self))
        else:
            self.value = None

    def paint(self, surface: Surface) -> None:
        self._painted = (self.sides, self.angle, self.overlay)
        paint_spinner(surface, self.sides, self.angle, self.look, self.action_press)

    def repaint(self) -> None:
        # A page repaints every widget after each key, and few keys move the needle.
        if (self.sides, self.angle, self.overlay) != self._painted:
            super().repaint()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return 13

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 6

    def action_press(self) -> None:
        if self._spinning:
            return
        self.post_message(self.Pressed().sent_by(self))
        if self.auto_spin:
            self._spinning = True
            self.run_worker(self.spin_to(randint(1, self.sides)))

    def validate_sides(self, sides: int) -> int:
        if not 2 <= sides <= 12:
            raise ValueError(f"A spinner has 2 to 12 sides, not {sides}.")
        return sides

    def validate_value(self, value: int | None) -> int | None:
        if value is not None and not 1 <= value <= self.sides:
            raise ValueError(f"This spinner shows 1 to {self.sides}, not {value}.")
        return value

    def _watch_sides(self) -> None:
        self.value = None
        self.repaint()

    def _watch_value(self, value: int | None) -> None:
        self.angle = None if value is None else angle_of(value, self.sides)

    def _watch_angle(self) -> None:
        self.repaint()

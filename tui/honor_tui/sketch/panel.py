"""A round of Pictionary, in every role. It shows views, and holds no rules.

The page around it passes on keys with `press`, and makes its title, footer and help from
`headline`, `keys` and `help`.
"""

import asyncio
from collections.abc import Callable, Sequence

from textual import events
from textual.geometry import Region
from textual.message import Message

from honor_core._moved import keep_old_names
from honor_core.errors import HonorError
from honor_core.game import Seat
from honor_core.sketch.marks import Mark, Tool
from honor_core.text import plain
from honor_net.status import RoundView, SeatInfo
from honor_net.steps import Drawing
from honor_tui.kit.draft import Draft
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.lines import Line
from honor_tui.kit.motion import Motion
from honor_tui.kit.painted import Painted
from honor_tui.kit.palette import BAD
from honor_tui.kit.surface import Layer, Surface
from honor_tui.shell import AppPage
from honor_tui.sketch.actions import RoundActions
from honor_tui.sketch.chat import RoundChat, gives_away
from honor_tui.sketch.layout import Layout, arrange
from honor_tui.sketch.manual import RULES
from honor_tui.sketch.pen import DrawingPen
from honor_tui.sketch.prompt import paint_entry, paint_notice
from honor_tui.sketch.roles.base import LiveRole, Role, RoundPlayers
from honor_tui.sketch.roles.choosing import Choosing
from honor_tui.sketch.roles.drawing import DrawingRole
from honor_tui.sketch.roles.guessing import Guessing
from honor_tui.sketch.roles.result import ResultRole
from honor_tui.sketch.sidebar import paint_guesses

PLAYBACK_SECONDS = 3.5
GLANCE_SECONDS = 2.0
RESULT_SECONDS = 6.0
_RIGHT_BUTTON = 3


class RoundPanel(Painted):
    DEFAULT_CSS = "RoundPanel { margin: 1 0 1 0; }"

    class Changed(Message):
        """The headline or the keys have changed."""

    def __init__(
        self,
        actions: RoundActions | None = None,
        chat: Callable[[str], None] | None = None,
        draft: Draft | None = None,
    ) -> None:
        """With no actions it can only show finished rounds."""
        super().__init__()
        self._actions = actions
        self.chat = chat
        self.role: Role | None = None
        self.motion = Motion(self)
        self.own_words = 0
        self.remark: Line = ""
        """Shown in the prompt until the next key."""
        self.last_remark: Line = ""
        """While a key is handled: the remark that it has just cleared."""
        self.notice: Line = ""
        """Like a remark, but too long for one row: it covers the foot of the panel."""
        self.aside: Callable[[Surface, Region], None] | None = None
        """Paints the foot of the side column, where there is no chat."""
        self._round_chat = RoundChat(self._say, draft)
        self._hand = DrawingPen(self._send)
        self._round: object = None
        self._ticker: asyncio.TimerHandle | None = None
        self._drag: Layout | None = None
        """The layout in which the mouse last drew, while its button is held."""
        self._drew = False
        self._surround = Layer()

    @property
    def actions(self) -> RoundActions:
        assert self._actions is not None
        return self._actions

    @actions.setter
    def actions(self, actions: RoundActions) -> None:
        self._actions = actions

    @property
    def places(self) -> Layout:
        return arrange(self.surface.width, self.surface.height)

    @property
    def headline(self) -> str:
        return self.role.headline() if self.role else ""

    @property
    def can_give_up(self) -> bool:
        role = self.role
        return isinstance(role, LiveRole) and role.view.guessing and role.view.started

    def show_round(self, view: RoundView, seats: Sequence[SeatInfo], *, own_words: int = 0) -> None:
        self.own_words = own_words
        players = RoundPlayers(seats, seats[view.drawer], seats[view.guesser])
        identity = (view.key, view.started, view.drawing, view.guessing)
        role = self.role
        if not isinstance(role, LiveRole) or identity != self._round:
            role = self._live_role(view, players)
            self._round = identity
            self._enter(role)
        elif view.done != role.view.done:
            self._hand.lift()
            self.post_message(self.Changed())
        role.players = players
        role.follow(view)
        self._tick()

    def _live_role(self, view: RoundView, players: RoundPlayers) -> LiveRole:
        if not (view.started and isinstance(self.role, Choosing)):
            self._hand = DrawingPen(self._send)
        if view.drawing:
            return (DrawingRole if view.started else Choosing)(self, players, view, self._hand)
        return (Guessing if view.guessing and view.started else LiveRole)(self, players, view)

    def show_result(self, drawing: Drawing, seats: Sequence[SeatInfo]) -> ResultRole:
        """Show a finished round until something else is shown."""
        players = RoundPlayers(seats, seats[drawing.drawer], seats[drawing.guesser])
        role = ResultRole(self, players, drawing.record)
        role.seek(1.0)
        self._enter(role)
        return role

    async def play_back(self, role: ResultRole) -> None:
        """Draw the picture again. However slow the bots are set, it takes no longer."""
        self.motion.reset()
        await self.motion.play(PLAYBACK_SECONDS * min(1.0, self.look.speed), role.seek)
        self.post_message(self.Changed())

    async def show_drawing(
        self, drawing: Drawing, seats: Sequence[SeatInfo], *, wait: bool = True
    ) -> None:
        """Show how a round ended, playing it back first if nobody has watched it."""
        role = self.show_result(drawing, seats)
        role.hold(self.motion.skip, any_key=not drawing.live)
        self.motion.reset()
        if not drawing.live:
            await self.play_back(role)
        await self.motion.wait(RESULT_SECONDS if drawing.live and wait else GLANCE_SECONDS)

    def _enter(self, role: Role) -> None:
        self.motion.skip()
        self._end_drag()
        self._expect_stray_keys(role)
        self.role, self.remark = role, ""
        self.post_message(self.Changed())
        self._tick()

    def put_away(self) -> None:
        """Leave the screen. Nothing that was typed here comes back with the next round."""
        self._end_drag()
        self._expect_stray_keys(None)
        self.role, self.display = None, False

    def _expect_stray_keys(self, coming: Role | None) -> None:
        page, going = self.screen, self.role
        if not (isinstance(page, AppPage) and page.is_active) or self._round_chat.open:
            return
        strays = page.honor.stray_keys
        if isinstance(going, Choosing) and isinstance(coming, DrawingRole):
            return
        if going and (field := going.field()):
            strays.expect_rest(field.text)
        elif isinstance(going, Choosing | DrawingRole):
            strays.expect(unfinished=strays.mid_sequence)
        elif self.chat and isinstance(coming, Choosing | Guessing):
            # A moment ago T opened the chat, and from now on it is a letter.
            strays.expect_rest("")

    def _tick(self) -> None:
        """Repaint, and wake again when the timer's number changes."""
        self.repaint()
        if self._ticker:
            self._ticker.cancel()
        role = self.role
        if isinstance(role, LiveRole) and role.view.deadline is not None:
            left = role.view.deadline - self.actions.clock()
            if left > 0:
                self._ticker = asyncio.get_running_loop().call_later(left % 1 + 0.01, self._tick)

    def on_unmount(self) -> None:
        if self._ticker:
            self._ticker.cancel()

    def attempt(self, action: Callable[[], object]) -> bool:
        """Whether the action was taken. If it was refused, the prompt says why."""
        try:
            action()
        except HonorError as refusal:
            self.remark = [(plain(str(refusal)), BAD)]
            return False
        return True

    def _send(self, mark: Mark) -> bool:
        return isinstance(self.role, DrawingRole) and self.role.send(mark)

    def hear(self, name: str, seat: Seat | None, text: str) -> None:
        self._round_chat.hear(name, seat, text)
        self.repaint()

    def _say(self, text: str) -> bool:
        word = self.role.view.word if isinstance(self.role, LiveRole) else None
        if word and gives_away(text, word):
            self.remark = [("That would give the word away.", BAD)]
            return False
        return self.attempt(lambda: self.chat and self.chat(text))

    @property
    def _chat_key(self) -> str | None:
        """Where letters are text, chat is on Tab."""
        if not self.chat or isinstance(self.role, Choosing):
            return None
        return "tab" if isinstance(self.role, Guessing) else "t"

    def field(self) -> Field | None:
        return (
            self._round_chat.field
            if self._round_chat.open
            else self.role.field()
            if self.role
            else None
        )

    def keys(self) -> list[Key]:
        if self._round_chat.open:
            return self._round_chat.keys()
        return [*(self.role.keys() if self.role else []), *self._chat_keys()]

    def _chat_keys(self) -> list[Key]:
        name = None if self._round_chat.open else self._chat_key
        return (
            [Key(name, "chat", self._round_chat.toggle, "Say something to the table")]
            if name
            else []
        )

    def help(self) -> Sequence[tuple[str, str]]:
        return RULES

    def press(self, event: events.Key) -> bool:
        """Whether the key was this panel's."""
        self.repaint()
        self.last_remark, self.remark, self.notice = self.remark, "", ""
        taken = (
            dispatch(self._chat_keys(), event)
            or bool(not self._round_chat.open and self.role and self.role.intercept(event))
            or bool((field := self.field()) and field.press(event))
            or dispatch(self.keys(), event)
        )
        self.last_remark = ""
        return taken

    def on_mouse_down(self, event: events.MouseDown) -> None:
        role, places = self.role, self.places
        self._drew = False
        on_paper = places.paper.contains_point(event.offset)
        if isinstance(role, ResultRole):
            role.go_on()
        elif isinstance(role, DrawingRole) and on_paper and not role.view.done:
            self.remark, self._drag, self._drew = "", places, True
            self.capture_mouse()
            point = places.pixel_at(event.pointer_x, event.pointer_y)
            role.mouse_down(point, erasing=event.button == _RIGHT_BUTTON)
            self._moused()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        # A move with no button held means that the release was lost: it must not draw.
        if self._drag and event.button:
            self._drag_to(event)
            self.repaint()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._drag and isinstance(self.role, DrawingRole):
            self._drag_to(event)
            self.role.mouse_up()
            self._end_drag()
            self._moused()

    def _drag_to(self, event: events.MouseEvent) -> None:
        point = self.places.pixel_at(event.pointer_x, event.pointer_y)
        if self._drag != self.places:
            self._drag = self.places
            self._hand.jump_to(point)
        elif self._hand.tool is not Tool.FILL:
            self._hand.drag_to(point)

    def _end_drag(self) -> None:
        if self._drag:
            self._drag = None
            self.release_mouse()

    def _moused(self) -> None:
        self.repaint()
        self.post_message(self.Changed())

    def on_click(self, event: events.Click) -> None:
        # Textual calls a drag a click too, and one that ends over a tool must not take it.
        if self._drew:
            event.prevent_default()

    def paint(self, surface: Surface) -> None:
        role = self.role
        if role is None:
            return
        places = arrange(surface.width, surface.height)
        # Most of the work is around the paper, where a pen step changes nothing.
        outlook = role.outlook()
        state = (role, outlook, self.look, self.remark, self._round_chat.heard)
        steady = outlook is not None and not self._round_chat.open
        self._surround.lay(
            surface,
            state if steady else None,
            lambda coat: self._paint_surround(coat, places, role),
        )
        role.paint_paper(surface, places)
        paint_notice(surface, places.prompt, self.notice)

    def _paint_surround(self, surface: Surface, places: Layout, role: Role) -> None:
        surface.box(places.frame, ink=role.border())
        role.paint_banner(surface.window(places.banner))
        role.paint_timer(surface.window(places.timer), places.tight)
        self._paint_side(surface, places.side, role)
        prompt = surface.window(places.prompt)
        if self._round_chat.open:
            paint_entry(
                prompt, "Say", self._round_chat.field, "to everyone at the table", self.remark
            )
        else:
            role.paint_prompt(prompt)

    def _paint_side(self, surface: Surface, side: Region, role: Role) -> None:
        rest = side.shrink((role.paint_side(surface, side), 0, 0, 0))
        share = rest.height // 2 if self.aside or self.chat else 0
        guesses, foot = rest.split_horizontal(rest.height - share)
        paint_guesses(surface, guesses, role.guesses(), role.no_guesses())
        if self.aside:
            self.aside(surface, foot)
        elif self.chat:
            self._round_chat.paint(surface, foot, role.players.seats, self._chat_key)


keep_old_names(__name__)

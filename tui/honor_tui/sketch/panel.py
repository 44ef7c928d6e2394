"""A round of Pictionary, in every role. It shows views, and holds no rules.

The page around it passes on keys with `press`, and makes its title, footer and help from
`headline`, `keys` and `help`.
"""

import asyncio
from collections.abc import Callable, Sequence

from textual import events
from textual.geometry import Region
from textual.message import Message

from honor_core.errors import HonorError
from honor_core.game import Seat
from honor_core.sketch.marks import Mark, Tool
from honor_core.text import plain
from honor_net.status import RoundView, SeatInfo
from honor_net.steps import Drawing
from honor_tui.app_page import AppPage
from honor_tui.kit.draft import Draft
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.lines import Line
from honor_tui.kit.motion import Motion
from honor_tui.kit.painted import Painted
from honor_tui.kit.palette import BAD
from honor_tui.kit.surface import Layer, Surface
from honor_tui.sketch.actions import RoundActions
from honor_tui.sketch.choosing import Choosing
from honor_tui.sketch.guessing import Guessing
from honor_tui.sketch.hand import Hand
from honor_tui.sketch.layout import Layout, arrange
from honor_tui.sketch.manual import RULES
from honor_tui.sketch.prompt import paint_entry, paint_notice
from honor_tui.sketch.showing import Showing
from honor_tui.sketch.sidebar import paint_guesses
from honor_tui.sketch.sketching import Sketching
from honor_tui.sketch.stage import Cast, LiveStage, Stage
from honor_tui.sketch.talk import Talk, gives_away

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
        self.stage: Stage | None = None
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
        self._talk = Talk(self._say, draft)
        self._hand = Hand(self._send)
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
        return self.stage.headline() if self.stage else ""

    @property
    def can_give_up(self) -> bool:
        stage = self.stage
        return isinstance(stage, LiveStage) and stage.view.guessing and stage.view.started

    def show_round(self, view: RoundView, seats: Sequence[SeatInfo], *, own_words: int = 0) -> None:
        self.own_words = own_words
        cast = Cast(seats, seats[view.drawer], seats[view.guesser])
        identity = (view.key, view.started, view.drawing, view.guessing)
        stage = self.stage
        if not isinstance(stage, LiveStage) or identity != self._round:
            stage = self._live_stage(view, cast)
            self._round = identity
            self._enter(stage)
        elif view.done != stage.view.done:
            self._hand.lift()
            self.post_message(self.Changed())
        stage.cast = cast
        stage.follow(view)
        self._tick()

    def _live_stage(self, view: RoundView, cast: Cast) -> LiveStage:
        if not (view.started and isinstance(self.stage, Choosing)):
            self._hand = Hand(self._send)
        if view.drawing:
            return (Sketching if view.started else Choosing)(self, cast, view, self._hand)
        return (Guessing if view.guessing and view.started else LiveStage)(self, cast, view)

    def show_result(self, drawing: Drawing, seats: Sequence[SeatInfo]) -> Showing:
        """Show a finished round until something else is shown."""
        cast = Cast(seats, seats[drawing.drawer], seats[drawing.guesser])
        stage = Showing(self, cast, drawing.record)
        stage.seek(1.0)
        self._enter(stage)
        return stage

    async def play_back(self, stage: Showing) -> None:
        """Draw the picture again. However slow the bots are set, it takes no longer."""
        self.motion.reset()
        await self.motion.play(PLAYBACK_SECONDS * min(1.0, self.look.speed), stage.seek)
        self.post_message(self.Changed())

    async def show_drawing(
        self, drawing: Drawing, seats: Sequence[SeatInfo], *, wait: bool = True
    ) -> None:
        """Show how a round ended, playing it back first if nobody has watched it."""
        stage = self.show_result(drawing, seats)
        stage.hold(self.motion.skip, any_key=not drawing.live)
        self.motion.reset()
        if not drawing.live:
            await self.play_back(stage)
        await self.motion.wait(RESULT_SECONDS if drawing.live and wait else GLANCE_SECONDS)

    def _enter(self, stage: Stage) -> None:
        self.motion.skip()
        self._end_drag()
        self._expect_stray_keys(stage)
        self.stage, self.remark = stage, ""
        self.post_message(self.Changed())
        self._tick()

    def put_away(self) -> None:
        """Leave the screen. Nothing that was typed here comes back with the next round."""
        self._end_drag()
        self._expect_stray_keys(None)
        self.stage, self.display = None, False

    def _expect_stray_keys(self, coming: Stage | None) -> None:
        page, going = self.screen, self.stage
        if not (isinstance(page, AppPage) and page.is_active) or self._talk.open:
            return
        strays = page.honor.stray_keys
        if isinstance(going, Choosing) and isinstance(coming, Sketching):
            return
        if going and (field := going.field()):
            strays.expect_rest(field.text)
        elif isinstance(going, Choosing | Sketching):
            strays.expect(unfinished=strays.mid_sequence)
        elif self.chat and isinstance(coming, Choosing | Guessing):
            # A moment ago T opened the chat, and from now on it is a letter.
            strays.expect_rest("")

    def _tick(self) -> None:
        """Repaint, and wake again when the timer's number changes."""
        self.repaint()
        if self._ticker:
            self._ticker.cancel()
        stage = self.stage
        if isinstance(stage, LiveStage) and stage.view.deadline is not None:
            left = stage.view.deadline - self.actions.clock()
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
        return isinstance(self.stage, Sketching) and self.stage.send(mark)

    def hear(self, name: str, seat: Seat | None, text: str) -> None:
        self._talk.hear(name, seat, text)
        self.repaint()

    def _say(self, text: str) -> bool:
        word = self.stage.view.word if isinstance(self.stage, LiveStage) else None
        if word and gives_away(text, word):
            self.remark = [("That would give the word away.", BAD)]
            return False
        return self.attempt(lambda: self.chat and self.chat(text))

    @property
    def _chat_key(self) -> str | None:
        """Where letters are text, chat is on Tab."""
        if not self.chat or isinstance(self.stage, Choosing):
            return None
        return "tab" if isinstance(self.stage, Guessing) else "t"

    def field(self) -> Field | None:
        return self._talk.field if self._talk.open else self.stage.field() if self.stage else None

    def keys(self) -> list[Key]:
        if self._talk.open:
            return self._talk.keys()
        return [*(self.stage.keys() if self.stage else []), *self._chat_keys()]

    def _chat_keys(self) -> list[Key]:
        name = None if self._talk.open else self._chat_key
        return [Key(name, "chat", self._talk.toggle, "Say something to the table")] if name else []

    def help(self) -> Sequence[tuple[str, str]]:
        return RULES

    def press(self, event: events.Key) -> bool:
        """Whether the key was this panel's."""
        self.repaint()
        self.last_remark, self.remark, self.notice = self.remark, "", ""
        taken = (
            dispatch(self._chat_keys(), event)
            or bool(not self._talk.open and self.stage and self.stage.intercept(event))
            or bool((field := self.field()) and field.press(event))
            or dispatch(self.keys(), event)
        )
        self.last_remark = ""
        return taken

    def on_mouse_down(self, event: events.MouseDown) -> None:
        stage, places = self.stage, self.places
        self._drew = False
        on_paper = places.paper.contains_point(event.offset)
        if isinstance(stage, Showing):
            stage.go_on()
        elif isinstance(stage, Sketching) and on_paper and not stage.view.done:
            self.remark, self._drag, self._drew = "", places, True
            self.capture_mouse()
            point = places.pixel_at(event.pointer_x, event.pointer_y)
            stage.mouse_down(point, erasing=event.button == _RIGHT_BUTTON)
            self._moused()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        # A move with no button held means that the release was lost: it must not draw.
        if self._drag and event.button:
            self._drag_to(event)
            self.repaint()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._drag and isinstance(self.stage, Sketching):
            self._drag_to(event)
            self.stage.mouse_up()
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
        stage = self.stage
        if stage is None:
            return
        places = arrange(surface.width, surface.height)
        # Most of the work is around the paper, where a pen step changes nothing.
        outlook = stage.outlook()
        state = (stage, outlook, self.look, self.remark, self._talk.heard)
        steady = outlook is not None and not self._talk.open
        self._surround.lay(
            surface,
            state if steady else None,
            lambda coat: self._paint_surround(coat, places, stage),
        )
        stage.paint_paper(surface, places)
        paint_notice(surface, places.prompt, self.notice)

    def _paint_surround(self, surface: Surface, places: Layout, stage: Stage) -> None:
        surface.box(places.frame, ink=stage.border())
        stage.paint_banner(surface.window(places.banner))
        stage.paint_timer(surface.window(places.timer), places.tight)
        self._paint_side(surface, places.side, stage)
        prompt = surface.window(places.prompt)
        if self._talk.open:
            paint_entry(prompt, "Say", self._talk.field, "to everyone at the table", self.remark)
        else:
            stage.paint_prompt(prompt)

    def _paint_side(self, surface: Surface, side: Region, stage: Stage) -> None:
        rest = side.shrink((stage.paint_side(surface, side), 0, 0, 0))
        share = rest.height // 2 if self.aside or self.chat else 0
        guesses, foot = rest.split_horizontal(rest.height - share)
        paint_guesses(surface, guesses, stage.guesses(), stage.no_guesses())
        if self.aside:
            self.aside(surface, foot)
        elif self.chat:
            self._talk.paint(surface, foot, stage.cast.seats, self._chat_key)

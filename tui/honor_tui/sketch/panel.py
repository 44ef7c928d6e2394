"""A round of Pictionary, in every role. It shows the state of a round, and holds no rules.

The panel holds a `Canvas` and a `Countdown`, and paints what is around them.
The page around it passes on keys with `press`, and makes its title, footer and help from
`headline`, `keys` and `help`.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget

from honor_core._moved import keep_old_names
from honor_core.errors import HonorError
from honor_core.game import Seat
from honor_core.sketch.marks import Mark
from honor_core.text import plain
from honor_net.status import RoundView, SeatInfo
from honor_net.steps import Drawing
from honor_tui.kit.chat_log import ChatLog
from honor_tui.kit.draft import Draft
from honor_tui.kit.field import Field
from honor_tui.kit.journal import as_named
from honor_tui.kit.keys import Key, dispatch
from honor_tui.kit.lines import Line
from honor_tui.kit.motion import Motion
from honor_tui.kit.painted import Painted
from honor_tui.kit.palette import ACCENT, BAD
from honor_tui.kit.surface import Layer, Surface
from honor_tui.sketch.actions import RoundActions
from honor_tui.sketch.banner import paint_frame_title
from honor_tui.sketch.canvas import Canvas
from honor_tui.sketch.chat import RoundChat, gives_away
from honor_tui.sketch.countdown import Countdown
from honor_tui.sketch.feed import Feed
from honor_tui.sketch.feed_painter import paint_feed
from honor_tui.sketch.group_wording import CLOCK_CUT
from honor_tui.sketch.layout import ChildLayout, Layout, arrange
from honor_tui.sketch.line import TypingLine
from honor_tui.sketch.manual import GROUP_RULES, RULES
from honor_tui.sketch.prompt import Notice, paint_entry
from honor_tui.sketch.ranking import Ranking
from honor_tui.sketch.ranking_painter import paint_ranking
from honor_tui.sketch.roles.base import LiveRole, Role, RoundPlayers
from honor_tui.sketch.roles.choosing import Choosing
from honor_tui.sketch.roles.drawing import DrawingRole
from honor_tui.sketch.roles.finishing import Finishing
from honor_tui.sketch.roles.group import GroupGuessing, GroupResultRole, Interval
from honor_tui.sketch.roles.guessing import Guessing, GuessingAlong
from honor_tui.sketch.roles.result import ResultRole
from honor_tui.sketch.sidebar import PLAYERS_HEIGHT, chat_height, got_along_line, paint_guesses
from honor_tui.sketch.stray_keys import stray_keys_of

PLAYBACK_SECONDS = 3.5
GLANCE_SECONDS = 2.0
RESULT_SECONDS = 6.0
_LEAST_FEED = 6


class RoundPanel(Painted):
    DEFAULT_CSS = "RoundPanel { margin: 1 0 1 0; }"

    class Changed(Message):
        """The headline or the keys have changed."""

    def __init__(
        self,
        actions: RoundActions | None = None,
        chat: Callable[[str], None] | None = None,
        draft: Draft | None = None,
        chat_log: ChatLog | None = None,
    ) -> None:
        """With no actions it can only show finished rounds."""
        super().__init__()
        self._actions = actions
        self.chat = chat
        self.role: Role | None = None
        self.motion = Motion(self)
        self.own_words = 0
        self.side_points = False
        """Those who guess along score, as they do in a room."""
        self.ranking: Ranking | None = None
        """How things stand, in a game where everyone guesses."""
        self.feed = Feed(chat_log)
        self.remark: Line = ""
        """Shown in the prompt until the next key."""
        self.last_remark: Line = ""
        """While a key is handled: the remark that it has just cleared."""
        self.frame_title: Line = ""
        """Written on the top edge of the paper's frame."""
        self.blank_outcome = "counts as a right guess"
        """What the drawer is told of too little ink, where there is one guesser."""
        self.aside: Callable[[Surface, Region], None] | None = None
        """Paints the bottom of the side column, in place of the chat."""
        self._round_chat = RoundChat(self._say, draft, chat_log)
        self._round: object = None
        self._background = Layer()
        self._painted_key: object = None
        self.canvas = Canvas(read_only=True, accept=self._send)
        # Keys come from the page, through `press`. With focus, the canvas would get them first.
        self.canvas.can_focus = False
        self.canvas.disable_messages(Canvas.Drawn)
        self.countdown = Countdown(clock=lambda: self.actions.clock())
        self._notice = Notice()
        self._child_layout = ChildLayout()
        self.place(self.canvas, lambda places: places.paper)
        self.place(self.countdown, self._place_countdown)
        self.place(self._notice, lambda places: self._notice.region_over(places.prompt))
        self.update_widgets()

    @cached_property
    def line(self) -> TypingLine:
        strays = stray_keys_of(self)
        return TypingLine(self._say, strays.clock) if strays else TypingLine(self._say)

    def compose(self) -> ComposeResult:
        yield from self._child_layout.regions

    @property
    def layout(self) -> ChildLayout:
        return self._child_layout

    def place(self, child: Widget, region: Callable[[Layout], Region]) -> None:
        """Say where a child goes. Those placed before the panel is mounted are mounted with it."""
        self._child_layout.regions[child] = region

    def _place_countdown(self, places: Layout) -> Region:
        self.countdown.thin = places.tight
        return places.timer

    def update_widgets(self) -> None:
        """Bring the canvas and the countdown into line with the role."""
        role = self.role
        for child, shown in (
            (self.canvas, bool(role and role.shows_canvas)),
            (self.countdown, isinstance(role, LiveRole)),
        ):
            if child.display != shown:
                child.display = shown
        if role:
            role.update_canvas(self.canvas)
        if isinstance(role, LiveRole):
            role.update_countdown(self.countdown)
        else:
            self.countdown.reset()
        self.repaint()

    def repaint(self) -> None:
        # The border and the prompt depend on the time too, and must agree with the countdown.
        self.countdown.tick()
        self.canvas.repaint()
        key = self._cache_key()
        if key is None or key != self._painted_key or not self.look.pixels:
            super().repaint()

    def _cache_key(self) -> object:
        """A step of the pen changes nothing around the paper, so that is not painted again."""
        key = self.role.cache_key() if self.role and not self._round_chat.open else None
        side = (self._round_chat.heard, self.ranking and (self.ranking, self.feed.version))
        return key and (self.role, key, self.look, self.remark, side)

    def on_countdown_ticked(self, event: Countdown.Ticked) -> None:
        event.stop()
        self.repaint()

    def on_canvas_pen_changed(self, event: Canvas.PenChanged) -> None:
        event.stop()
        self.repaint()
        self.post_message(self.Changed())

    @property
    def notice(self) -> Line:
        """Like a remark, but too long for one row: it covers the bottom of the panel."""
        return self._notice.text

    @notice.setter
    def notice(self, notice: Line) -> None:
        self._notice.show(notice)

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
    def is_live(self) -> bool:
        """It shows a round in progress."""
        return isinstance(self.role, LiveRole)

    @property
    def can_give_up(self) -> bool:
        return self.role is not None and self.role.can_give_up

    def show_round(self, view: RoundView, seats: Sequence[SeatInfo], *, own_words: int = 0) -> None:
        self.own_words = own_words
        players = RoundPlayers(seats, seats[view.drawer], seats[view.guesser])
        identity = (view.key, view.started, view.drawing, view.guessing, view.guessing_along)
        role = self.role
        if not isinstance(role, LiveRole) or identity != self._round:
            role = self._live_role(view, players)
            self._round = identity
            self._enter(role)
        elif view.done != role.view.done:
            self.post_message(self.Changed())
        role.players, cut = players, role.cut
        role.follow(view)
        if view.guessers:
            self.feed.follow(view, seats)
        if role.cut and not cut:
            self.feed.note(CLOCK_CUT)
        self.update_widgets()

    def _live_role(self, view: RoundView, players: RoundPlayers) -> LiveRole:
        if not (view.started and isinstance(self.role, Choosing)):
            self.canvas.reset_pen()
        self.canvas.marks = ()
        if view.drawing:
            return (DrawingRole if view.started else Choosing)(self, players, view, self.canvas.pen)
        if view.guessers:
            return GroupGuessing(self, players, view)
        if view.guessing_along:
            return GuessingAlong(self, players, view)
        return (Guessing if view.guessing and view.started else LiveRole)(self, players, view)

    def show_interval(
        self,
        seats: Sequence[SeatInfo],
        title: str,
        lines: Sequence[str],
        end_game: Callable[[], object] | None = None,
    ) -> None:
        """Say why there is no round, in a game where everyone guesses."""
        role = Interval(self, RoundPlayers(seats, seats[0], seats[0]), title, lines, end_game)
        if isinstance(self.role, Interval) and self.role.title == title:
            self.role = role
            self.repaint()
        else:
            self._enter(role)

    def show_result(
        self, drawing: Drawing, seats: Sequence[SeatInfo], scores: Sequence[int] = ()
    ) -> ResultRole:
        """Show a finished round until something else is shown. `scores` include its points."""
        seats = as_named(seats, drawing.names)
        players = RoundPlayers(seats, seats[drawing.drawer], seats[drawing.guesser])
        if drawing.result:
            role: ResultRole = GroupResultRole(self, players, drawing, scores)
        else:
            role = ResultRole(self, players, drawing.record)
        if drawing.live and isinstance(self.role, LiveRole):
            role.along = self.role.got_along()
        self._enter(role)
        return role

    def show_finishing(
        self, drawing: Drawing, seats: Sequence[SeatInfo], done: Callable[[], object]
    ) -> None:
        """Let the drawer go on with the picture of a finished round, until they call `done`."""
        players = RoundPlayers(seats, seats[drawing.drawer], seats[drawing.guesser])
        self._enter(Finishing(self, players, drawing.record, done))

    async def play_back(self, role: ResultRole) -> None:
        """Draw the picture again. However slow the bots are set, it takes no longer."""
        self.motion.reset()
        await self.motion.play(PLAYBACK_SECONDS * min(1.0, self.look.speed), role.seek)
        self.post_message(self.Changed())

    async def show_drawing(
        self,
        drawing: Drawing,
        seats: Sequence[SeatInfo],
        *,
        wait: bool = True,
        scores: Sequence[int] = (),
    ) -> None:
        """Show how a round ended, playing it back first if nobody has watched it."""
        role = self.show_result(drawing, seats, scores)
        # Where all guess, all see the result for as long, so that the next round waits for all.
        if not (drawing.result and self.chat):
            role.hold(self.motion.skip, any_key=not drawing.live)
        self.motion.reset()
        if not drawing.live:
            await self.play_back(role)
        self.feed.finish(drawing, role.players.seats)
        await self.motion.wait(RESULT_SECONDS if drawing.live and wait else GLANCE_SECONDS)

    def _enter(self, role: Role) -> None:
        self.motion.skip()
        self.canvas.end_drag()
        self._expect_stray_keys(role)
        if isinstance(role, GroupGuessing) and role.is_guessing:
            self.line.set_aside()
        self.role, self.remark = role, ""
        self.post_message(self.Changed())
        self.update_widgets()

    def put_away(self) -> None:
        """Leave the screen. Nothing that was typed here comes back with the next round."""
        self.canvas.end_drag()
        self._expect_stray_keys(None)
        self.role, self.display = None, False
        self.update_widgets()

    def _expect_stray_keys(self, coming: Role | None) -> None:
        going, strays = self.role, stray_keys_of(self)
        if not (strays and self.screen.is_active) or self._round_chat.open:
            return
        if isinstance(going, Choosing) and isinstance(coming, DrawingRole):
            return
        field = going.field() if going else None
        if field and coming and field is coming.field():
            return
        if field and self.chat and field is self.line.field and self.line.in_use:
            # The line goes on as chat, wherever the person is taken.
            self._round_chat.begin_with(field.take())
        elif field and field is self.line.field:
            strays.expect_rest(field.take() if self.line.in_use else "")
        elif field:
            strays.expect_rest(field.text)
        elif isinstance(going, Choosing | DrawingRole):
            strays.expect(unfinished=strays.mid_sequence)
        elif self.chat and isinstance(coming, Choosing | Guessing):
            # A moment ago T opened the chat, and from now on it is a letter.
            strays.expect_rest("")

    def attempt(self, action: Callable[[], object]) -> bool:
        """Whether the action was taken. If it was refused, the prompt says why."""
        try:
            action()
        except HonorError as refusal:
            self.remark = [(plain(refusal.cause), BAD)]
            return False
        return True

    def _send(self, mark: Mark) -> bool:
        accepted = isinstance(self.role, DrawingRole | Finishing) and self.role.send(mark)
        if not accepted:
            self.repaint()
        return accepted

    def hear(self, name: str, seat: Seat | None, text: str) -> None:
        self._round_chat.hear(name, seat, text, self.role.players.seats if self.role else ())
        self.repaint()

    @property
    def chat_is_cut(self) -> bool:
        return self._round_chat.cut or self.ranking is not None

    def rows_for_chat(self, width: int) -> int:
        """How tall the chat's box would like to be."""
        return self._round_chat.height_wanted(width) if self.chat else 0

    def _say(self, text: str) -> bool:
        word = self.role.view.word if isinstance(self.role, LiveRole) else None
        if word and gives_away(text, word):
            self.remark = [("That would give the word away.", BAD)]
            return False
        return self.attempt(lambda: self.chat and self.chat(text))

    @property
    def _chat_key(self) -> str | None:
        """Where letters are text, chat is on Tab."""
        role = self.role
        if not self.chat or isinstance(role, Choosing):
            return None
        if isinstance(role, GuessingAlong) and not role.field():
            return "t tab"
        return "tab" if role and role.field() else "t"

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
        if name == "tab" and self.ranking:
            about = "Read all the chat, or say something that is no guess"
            return [Key(name, "all chat", self._round_chat.toggle, about)]
        about, cap = "Say something to the table", (name or "").partition(" ")[0].title()
        return [Key(name, "chat", self._round_chat.toggle, about, cap)] if name else []

    def help(self) -> Sequence[tuple[str, str]]:
        return GROUP_RULES if self.role and self.role.ranking else RULES

    def press(self, event: events.Key) -> bool:
        """Handle a key. Returns whether the panel used it."""
        self.last_remark, self.remark, self.notice = self.remark, "", ""
        if self.ranking:
            self.line.touch()
        taken = (
            dispatch(self._chat_keys(), event)
            or bool(not self._round_chat.open and self.role and self.role.intercept(event))
            or bool((field := self.field()) and field.press(event))
            or dispatch(self.keys(), event)
        )
        self.last_remark = ""
        self.repaint()
        return taken

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if isinstance(self.role, ResultRole):
            self.role.go_on()

    def paint(self, surface: Surface) -> None:
        role = self.role
        if role is None:
            return
        places = arrange(surface.width, surface.height)
        self._painted_key = self._cache_key()
        self._background.lay(
            surface, self._painted_key, lambda layer: self._paint_surround(layer, places, role)
        )
        role.paint_paper(surface, places)
        column = None
        if not self.look.pixels and (cursor := self.canvas.cursor):
            # The cursor is then only one character, so arrows on the frame point to it.
            column, row = places.cell_of(cursor.at)
            surface.put(column, places.frame.y, "▼", ACCENT)
            surface.put(places.frame.x, row, "▶", ACCENT)
        if self.frame_title:
            paint_frame_title(surface, places.frame, self.frame_title, avoid=column)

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
        if ranking := role.ranking:
            self._paint_group_side(surface, rest, role, ranking)
            return
        width = side.width - 4
        along = [got_along_line(got, width, self.side_points) for got in role.got_along()]
        share = rest.height // 2 if self.aside or self.chat else 0
        if self.chat and not self.aside:
            wanted, count = self.rows_for_chat(side.width), len(role.guesses())
            count += 2 * len(along)
            share = chat_height(rest.height, wanted, count)
            # The title row names the players too, so their box can go. The drawer's tools can't.
            if share < wanted and side.height - rest.height == PLAYERS_HEIGHT:
                rest, share = side, chat_height(side.height, wanted, count)
                surface.fill(side)
        guesses, bottom = rest.split_horizontal(rest.height - share)
        paint_guesses(
            surface,
            guesses,
            role.guesses(),
            role.no_guesses(),
            below=along,
            accepting=role.accepting,
        )
        if self.aside:
            self.aside(surface, bottom)
        elif self.chat:
            key = self._chat_key and self._chat_key.split()[0]
            self._round_chat.paint(surface, bottom, role.players.seats, key)

    def _paint_group_side(
        self, surface: Surface, region: Region, role: Role, ranking: Ranking
    ) -> None:
        if self._actions is None:
            used = paint_ranking(surface, region, ranking, self.look)
            if self.aside and region.height - used >= _LEAST_FEED:
                self.aside(surface, region.shrink((used, 0, 0, 0)))
            return
        kept = max(_LEAST_FEED, region.height // 3)
        used = paint_ranking(surface, region.shrink((0, 0, kept, 0)), ranking, self.look)
        title = "Guesses and chat" if self.chat else "Guesses"
        paint_feed(surface, region.shrink((used, 0, 0, 0)), self.feed, title, role.accepting)


keep_old_names(__name__)

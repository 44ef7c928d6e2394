"""A saved game on its own board: step either way, jump, or let it play."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core.errors import HonorError
from honor_core.game import Choice, Over, Ranking, Roll, Seat, Sketch
from honor_core.review import Mistake
from honor_core.sketch.languages import ENGLISH
from honor_net.opponents import named_seats, named_steps
from honor_net.reviewing import step_before
from honor_net.storage.saved_game import SavedGame, load_game
from honor_tui.kit.board import Offer, Scene
from honor_tui.kit.field import Field
from honor_tui.kit.form import cycle
from honor_tui.kit.journal import badge
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, spans, wrap
from honor_tui.kit.page import Section
from honor_tui.kit.palette import BAD, GOOD, PLAIN, QUIET, STRONG
from honor_tui.kit.story import choices_of, cost_of
from honor_tui.kit.surface import Surface
from honor_tui.pages.log import LogPage
from honor_tui.registry import find_board
from honor_tui.replay.positions import Position, Positions
from honor_tui.replay.timeline import paint_timeline
from honor_tui.shell import AppPage, Shell
from honor_tui.sketch.captions import full_caption
from honor_tui.sketch.gallery import GalleryScreen
from honor_tui.sketch.panel import GLANCE_SECONDS, RoundPanel
from honor_tui.sketch.prompt import paint_entry
from honor_tui.sketch.roles.result import ResultRole

_PAUSE = 0.6
_LOG_LINES = 60
_RECALLED = 12
_ABOUT = (
    "A replay",
    "The bar under the board is the whole game, with a mark at each picture. Click on it to jump. "
    "Once a game is over, every hand can be seen; until then, only your own.",
)


class ReplayScreen(AppPage):
    def __init__(
        self,
        saved: SavedGame,
        *,
        may_save: bool = True,
        language: str = ENGLISH,
        mistakes: Sequence[Mistake] = (),
        begin_at: Mistake | None = None,
    ) -> None:
        """At each of `mistakes` it marks the better choice on the board."""
        super().__init__()
        steps = named_steps([step.in_language(language) for step in saved.steps])
        saved = replace(saved, steps=tuple(steps), seats=named_seats(saved.seats))
        self._mistakes = {step_before(steps, mistake): mistake for mistake in mistakes}
        self.positions = Positions(saved, self._mistakes)
        self.place = self.positions.marked[step_before(steps, begin_at)] if begin_at else 0
        self.playing = False
        self._saved, self._may_save = saved, may_save
        self._followed: Seat | None = None
        """Whose hand is shown. With None it is the hand of the seat in turn."""
        self._turn: Field | None = None
        self._remark = ""
        self.board = find_board(saved.game.id)(saved.game, self._scene(self.stop.shown))
        self.panel = RoundPanel()
        self.panel.display = False

    @property
    def stop(self) -> Position:
        return self.positions.stops[self.place]

    @property
    def mistake(self) -> Mistake | None:
        """The one that is about to be made."""
        return None if self.stop.drawing else self._mistakes.get(self.stop.shown)

    def widgets(self) -> Iterable[Widget]:
        return [self.board, self.panel]

    def on_mount(self) -> None:
        self._show()
        if self.place:
            self.run_worker(self._recall())

    def on_screen_suspend(self) -> None:
        if self.playing:
            self.jump(self.place)

    def _scene(self, index: int) -> Scene[Any]:
        saved = self._saved
        # The seat that took this step, so that its hand stays up while the step is looked at.
        need = saved.steps[max(0, index - 1)].need
        viewer = self._followed
        if not saved.finished:
            viewer = self.positions.owner
        elif index in self._mistakes:
            viewer = self._mistakes[index].seat
        elif viewer is None:
            viewer = need.seat if isinstance(need, Choice | Roll) else None
            viewer = need.guesser if isinstance(need, Sketch) else viewer
        seats = self.positions.seats_at(index)
        return Scene.of(saved.steps[index], viewer, seats, saved.rules, steps=saved.steps)

    def jump(self, place: int) -> None:
        """Stop playing, and show this moment at once."""
        self.workers.cancel_node(self)
        self.playing = False
        self.place = max(0, min(place, self.positions.last))
        self._show()
        self.run_worker(self._recall())

    def _show(self) -> None:
        stop = self.stop
        self.board.display, self.panel.display = not stop.drawing, bool(stop.drawing)
        if stop.drawing:
            scores = self._saved.steps[stop.shown + 1].scores
            role = self.panel.show_result(stop.drawing, self._saved.seats, scores)
            onward = "the scores" if stop.drawing.result else "back to the board"
            role.advice = [(f"Enter: {onward}.", QUIET)]
        self.board.journal = self.positions.lines(stop.told, _LOG_LINES)
        self.board.show(self._scene(stop.shown))
        self._mark_better()
        self.repaint()

    def _mark_better(self) -> None:
        """A board marks what it offers, so it is offered the better choice and no other."""
        if mistake := self.mistake:
            self.board.set_offer(Offer(Choice(mistake.seat, (mistake.better,)), mistake.better))
        elif self.board.offer:
            self.board.set_offer(None)

    def on_board_remarked(self) -> None:
        if self.mistake and self.board.offer:
            # A click may have moved the board's cursor off the better choice.
            self.board.remark = ""
            self._mark_better()

    def _forward(self) -> None:
        if self.place == self.positions.last:
            self.jump(self.place)
            return
        self.workers.cancel_node(self)
        self.playing = False
        self.place += 1
        self._show()
        self.run_worker(self._animate_arrival())

    def _toggle(self) -> None:
        playing = not self.playing
        self.jump(0 if playing and self.place == self.positions.last else self.place)
        self.playing = playing
        if playing:
            self.run_worker(self._play())

    async def _play(self) -> None:
        while self.place < self.positions.last:
            self.place += 1
            self._show()
            await self._animate_arrival()
            await asyncio.sleep((GLANCE_SECONDS if self.stop.drawing else _PAUSE) / self.look.speed)
        self.playing = False
        self.repaint()

    async def _animate_arrival(self) -> None:
        """Animate the steps from the previous position to this one."""
        if isinstance(role := self.panel.role, ResultRole) and self.stop.drawing:
            await self.panel.play_back(role)
            return
        before = self.positions.stops[self.place - 1]
        await self._animate_steps(before.shown - _RECALLED, before.shown, at_once=True)
        self.board.journal = self.positions.lines(before.told, _LOG_LINES)
        await self._animate_steps(before.shown, self.stop.shown, at_once=False)
        await self._recall()

    async def _recall(self) -> None:
        """Run the last few steps at once, so that their traces show, such as the die's face."""
        await self._animate_steps(self.stop.shown - _RECALLED, self.stop.shown, at_once=True)
        if not self.stop.drawing:
            self._show()

    async def _animate_steps(self, start: int, end: int, at_once: bool) -> None:
        board, steps = self.board, self._saved.steps
        if board.offer:
            board.set_offer(None)
        (board.motion.skip if at_once else board.motion.reset)()
        for index in range(max(0, start) + 1, end + 1):
            after = self._scene(index)
            board.show(Scene.of(steps[index - 1], after.viewer, after.seats, after.rules))
            await board.animate_step(steps[index].events(after.viewer), after)

    def _jumping(self, where: Callable[[int], int]) -> Callable[[], None]:
        return lambda: self.jump(where(self.place))

    def _ask_turn(self, key: str) -> None:
        self.jump(self.place + bool(self.stop.drawing))
        self._turn = Field(limit=6)
        self._turn.set(key if key.isdigit() else "")

    def _go_to_turn(self) -> None:
        text = self._turn.take().strip() if self._turn else ""
        if text.isdecimal() and int(text) <= self.positions.turns:
            self._turn = None
            self.jump(self.positions.end_of(int(text)))
        else:
            self._remark = f"Type a number from 0 to {self.positions.turns}."

    def _close_turn(self) -> None:
        self._turn = None

    def _follow(self) -> None:
        self._followed = cycle([None, *range(len(self._saved.seats))], self._followed, 1)
        seat = self._followed
        names = self._saved.steps[self.stop.shown].names
        whose = "the player in turn" if seat is None else names[seat]
        self._remark = f"You see the hand of {whose}."
        self.jump(self.place)

    def _speed(self, key: str) -> None:
        self._remark = self.honor.change_speed(key)

    def _open_log(self) -> None:
        self.app.push_screen(LogPage(self.positions.log[: self.stop.told]))

    def _open_gallery(self) -> None:
        drawings, seats = self.positions.drawings, self._saved.seats
        self.app.push_screen(GalleryScreen(drawings, seats, may_save=self._may_save))

    def field(self) -> Field | None:
        return self._turn

    def keys(self) -> Sequence[Key]:
        if self._turn:
            return [Key("enter", "go", self._go_to_turn), Key("escape", "cancel", self._close_turn)]
        positions, jumping = self.positions, self._jumping
        unlisted = partial(Key, footer=False)
        keys = [
            Key("enter right ]", "next", self._forward, "The next event", "Enter/→"),
            Key("left [", "back", jumping(lambda at: at - 1), "The event before", "←"),
            Key("space", "pause" if self.playing else "play", self._toggle, "Play, or pause"),
            Key("down pagedown", "next turn", jumping(positions.next_turn), "A turn forward", "↓"),
            unlisted("up pageup", "a turn back", jumping(positions.previous_turn), cap="↑"),
            unlisted("home", "the start", jumping(lambda _: 0)),
            unlisted("end", "the end", jumping(lambda _: positions.last)),
            Key("j 0 1 2 3 4 5 6 7 8 9", "jump", self._ask_turn, "Go to a turn", "J", named=True),
        ]
        if positions.pictures:
            keys.append(Key("d", "drawing", jumping(positions.next_picture), "The next picture"))
            keys.append(Key("g", "gallery", self._open_gallery, "All the pictures"))
        if positions.marked:
            about = "The next of the costliest choices"
            keys.append(Key("m", "mistake", jumping(positions.next_marked), about))
        if self.board.secrets and self._saved.finished:
            keys.append(Key("v", "hands", self._follow, "Whose hand is shown"))
        return [
            *keys,
            *(self.board.keys() if self.board.display and not self.mistake else ()),
            Key("+ = -", "speed", self._speed, "Faster or slower", "+/-", named=True),
            Key("l", "log", self._open_log, "The log so far"),
        ]

    def press(self, event: events.Key) -> None:
        self._remark = self.board.remark = ""
        super().press(event)

    def help(self) -> Sequence[Section]:
        return [_ABOUT, *self.board.legend()]

    def on_round_panel_changed(self) -> None:
        self.repaint()

    def heading(self) -> Line:
        turn = self.mistake.turn if self.mistake else self.stop.turn
        when = f"Turn {turn} of {self.positions.turns}" if turn else "The start"
        what = f"   {self.panel.headline}" if self.stop.drawing else ""
        return [f"{self._saved.game.title.upper()}   ", (when + what, PLAIN)]

    def corner(self) -> Line:
        return "replay" if self._saved.finished else "replay of an unfinished game"

    def _told(self) -> Line:
        """What happened since the previous position."""
        if not self.place:
            return "Enter steps through the game, and Space plays it."
        step = self._saved.steps[self.stop.shown]
        if step.drawing and step.drawing.result:
            # A line for each guesser would not fit. The log has them.
            return f"{full_caption(step.drawing, step.names)}."
        count = self.stop.told - self.positions.stops[self.place - 1].told
        lines = self.positions.lines(self.stop.told, count)
        return [span for line in lines for span in (*spans(line), (" ", PLAIN))]

    def _position_text(self) -> Line:
        need = self._saved.steps[self.stop.shown].need
        if isinstance(need, Ranking) and len(need.winners) > 1:
            return f"{len(need.winners)} players share the win. Space plays it from the start."
        if isinstance(need, Over):
            return [badge(self._saved.seats[need.winner]), " won. Space plays it from the start."]
        if self.place != self.positions.last:
            return ""
        end = self._saved.steps[-1].early_end
        return f"{end.clause} here." if end else "The save ends here."

    def _verdict(self, mistake: Mistake) -> list[Line]:
        played, better = choices_of(self._saved.game, mistake)
        seat = self.positions.seats_at(self.stop.shown)[mistake.seat]
        cost = (f"-{cost_of(mistake)}", BAD)
        keys = "Enter shows what was played." + " M: next mistake." * (len(self._mistakes) > 1)
        return [
            [badge(seat), " chose: ", (played, STRONG), ". Chance of winning ", cost, "."],
            [("Better: ", GOOD), (better, STRONG), ". ", (keys, QUIET)],
        ]

    def paint(self, surface: Surface) -> None:
        if self.stop.drawing:
            return
        area = surface.window(Region(1, surface.height - 3, surface.width - 2, 3))
        rows: list[Line] = [*wrap(self._told(), area.width)]
        if self.mistake:
            rows = self._verdict(self.mistake)
        if note := self._remark or self.board.remark or self._position_text():
            rows[1:] = [list(spans(note))]
        for y, row in enumerate(rows[:2]):
            area.put(0, y, row, width=area.width)
        bar = area.window(Region(0, 2, area.width, 1))
        if self._turn:
            paint_entry(bar, "Go to turn", self._turn, f"0 to {self.positions.turns}")
        else:
            paint_timeline(bar, self.positions, self.place, self.playing, self.jump)


def open_replay(
    app: Shell, path: Path, mistakes: Sequence[Mistake] = (), begin_at: Mistake | None = None
) -> None:
    try:
        may_save, language = app.user.can_save_files, app.settings.word_language
        saved = load_game(path)
        # A save that met a full disk stops short of the game that was played.
        answers = sum(step.transition is not None for step in saved.steps)
        kept = [mistake for mistake in mistakes if mistake.answer < answers]
        first = begin_at if begin_at in kept else None
        app.push_screen(
            ReplayScreen(saved, may_save=may_save, language=language, mistakes=kept, begin_at=first)
        )
    except HonorError as error:
        app.tell("That game can't be replayed", str(app.user.explain(error.problem)))

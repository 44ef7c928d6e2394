"""The drawer's stage, by keyboard and by mouse. The guesser may be at the same keyboard."""

from typing import TYPE_CHECKING

from textual.geometry import Region

from honor_core.sketch.canvas import outline
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Point, Tool
from honor_core.sketch.record import BLANK_PIXELS
from honor_net.status import RoundView
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ACCENT, BAD, QUIET, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch import banner
from honor_tui.sketch.inks import SHEET, SIGHTS
from honor_tui.sketch.layout import Layout
from honor_tui.sketch.pen import FREEHAND, DrawingPen
from honor_tui.sketch.picture import SIGHT, overlaid, render
from honor_tui.sketch.roles.base import LiveRole, RoundPlayers
from honor_tui.sketch.toolbox import move_keys, paint_toolbox, tool_keys, toolbox_height

if TYPE_CHECKING:
    from honor_tui.sketch.panel import RoundPanel

_ARMS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_ADVICE = {
    Tool.PEN: ("pen down", "Space puts the pen down, and the arrows draw. Or drag the mouse."),
    Tool.ERASER: (
        "rub out",
        "Space puts the eraser down. A drag with the right button erases too.",
    ),
    Tool.LINE: ("start", "Space marks one end of the line. Or drag the mouse."),
    Tool.BOX: ("start", "Space marks one corner of the box. Or drag the mouse."),
    Tool.ELLIPSE: ("start", "Space marks a corner of the box around the ellipse. Or drag."),
    Tool.FILL: ("fill", "Space fills the patch under the cursor. Or click in it."),
}


class DrawingRole(LiveRole):
    def __init__(
        self, panel: "RoundPanel", players: RoundPlayers, view: RoundView, hand: DrawingPen
    ) -> None:
        super().__init__(panel, players, view)
        self.hand = hand
        self._moves, self._tools = move_keys(hand), tool_keys(hand)
        self._peeking = False
        self._put_aside: Tool | None = None
        """The tool that comes back after a drag with the right button."""

    def send(self, mark: Mark) -> bool:
        canvas = self.sheet.canvas
        possible = {Tool.UNDO: canvas.can_undo, Tool.REDO: canvas.can_redo}
        if not possible.get(mark.tool, True):
            self.panel.remark = f"There is nothing to {mark.tool}."
            return False
        # The table may report the mark back at any time after it has taken it.
        count = len(self.sheet.marks)
        taken = self.panel.attempt(lambda: self.panel.actions.draw(mark))
        if taken and len(self.sheet.marks) == count:
            self.sheet.add(mark)
        return taken

    def keys(self) -> list[Key]:
        if self.view.done:
            return []
        hand = self.hand
        label = "finish" if hand.anchor else "lift" if hand.down else _ADVICE[hand.tool][0]
        marking = "Put the pen down or lift it; start or finish a shape; fill"
        keys = [Key("space", label, hand.tap, marking), *self._moves]
        if hand.anchor:
            keys.append(Key("enter", "finish the shape", hand.release, footer=False))
            keys.append(Key("escape", "cancel", hand.lift))
        elif self.view.guessing:
            keys.insert(0, Key("enter", "they got it", self._finish, "The guesser said the word"))
        else:
            done = "Say that the picture is finished. A bot then has three last guesses"
            keys.append(Key("enter", "done", self._finish, done))
        if self.view.guessing:
            peeking = "Show or hide the word, while the guesser looks away"
            keys += [Key("v", "word", self._peek, peeking), self.give_up_key()]
        return keys + self._tools

    def _finish(self) -> None:
        actions = self.panel.actions
        action = actions.they_got_it if self.view.guessing else actions.done_drawing
        self.hand.lift()
        if self.sheet.canvas.inked >= BLANK_PIXELS:
            self.panel.attempt(action)
        else:
            self.confirm(
                "So little ink counts as a right guess. Enter again to allow that.", action
            )

    def _peek(self) -> None:
        self._peeking = not self._peeking

    def mouse_down(self, point: Point, erasing: bool) -> None:
        hand = self.hand
        self._restore_tool()
        if erasing:
            self._put_aside = hand.tool
            hand.take(Tool.ERASER)
        hand.press_at(self._bare_half(point) if hand.tool is Tool.FILL else point)

    def mouse_up(self) -> None:
        self.hand.release()
        self._restore_tool()

    def _restore_tool(self) -> None:
        if self._put_aside:
            self.hand.take(self._put_aside)
            self._put_aside = None

    def _bare_half(self, point: Point) -> Point:
        """A click names a cell, not its half. Beside a line, a fill means the paper."""
        x, y = point
        pixels = self.sheet.canvas.pixels
        if self.panel.places.zoom < 4 and y + 1 < HEIGHT:
            upper, lower = pixels[y * WIDTH + x], pixels[(y + 1) * WIDTH + x]
            return (x, y + 1) if upper and not lower else point
        return point

    def paint_banner(self, surface: Surface) -> None:
        view = self.view
        if self._peeking or not view.guessing:
            given = f"hint: {view.hint.upper()}" if any(map(str.isalnum, view.hint)) else ""
            banner.paint_word(surface, "Draw", view.word or "", self.panel.look, given)
        elif view.hint:
            super().paint_banner(surface)
        else:
            banner.paint_line(surface, [("The word is hidden", QUIET)])

    def no_guesses(self) -> str:
        return (
            f"{self.players.guesser.name} says them aloud." if self.view.guessing else "None yet."
        )

    def prompt(self) -> Line:
        hand, view, guesser = self.hand, self.view, self.players.guesser.name
        if view.done:
            rest = "three last guesses" if view.bot_guesses else "until the time runs out"
            return f"The picture is finished. {guesser} has {rest}."
        to_half = (self.seconds_left or 0) - view.seconds // 2
        if 0 < to_half <= 15 and self.sheet.canvas.inked < BLANK_PIXELS:
            return [(f"Draw something! A bare sheet in {to_half} s counts as a right guess.", BAD)]
        if hand.by_mouse:
            return [("Drag to draw; the right button erases. Click a tool or a colour.", QUIET)]
        if hand.anchor:
            return f"Move to the far {'end' if hand.tool is Tool.LINE else 'corner'}, then Space."
        if hand.down:
            return [
                f"The {hand.tool} is down. ",
                ("G changes the step; Shift moves 1 pixel.", QUIET),
            ]
        return _ADVICE[hand.tool][1]

    def outlook(self) -> object:
        hand, view = self.hand, self.view
        tools = (hand.tool, hand.colour, hand.width, hand.step)
        return tools, view.hint, view.guesses, self.seconds_left, self._peeking, self.prompt()

    def paint_side(self, surface: Surface, side: Region) -> int:
        paint_toolbox(surface, side, self.hand, self.panel.look)
        return toolbox_height(side)

    def paint_paper(self, surface: Surface, layout: Layout) -> None:
        if self.view.done:
            super().paint_paper(surface, layout)
            return
        hand, look = self.hand, self.panel.look
        x, y = hand.cursor
        layers: list[tuple[set[Point], int]] = []
        if hand.anchor:
            layers.append((outline(hand.preview), hand.colour))
        if look.pixels and not hand.by_mouse:
            reach = (2, 3) if layout.zoom == 2 else (2,)
            arms = {(x + dx * far, y + dy * far) for dx, dy in _ARMS for far in reach}
            layers.append((arms, SIGHT))
            if not hand.anchor and not (hand.down and hand.tool is Tool.PEN):
                nib = outline(hand.preview) if hand.tool in FREEHAND else {hand.cursor}
                layers.append((nib, SIGHT))
        pixels = overlaid(self.sheet.canvas.pixels, *layers)
        surface.paste(*layout.paper.offset, render(pixels, layout.zoom, look))
        if not look.pixels and not hand.by_mouse:
            nib_ink = Ink(SIGHTS, SHEET, bold=True, reverse=True)
            column, row = layout.cell_of(hand.cursor)
            surface.put(column, row, "@" if hand.down else "+", nib_ink)
            surface.put(column, layout.frame.y, "▼", ACCENT)
            surface.put(layout.frame.x, row, "▶", ACCENT)

"""The Textual app that the kit's widgets and pages run in."""

from dataclasses import replace

from honor_tui.kit.glyphs import to_ascii
from honor_tui.kit.look import Depth, Look
from honor_tui.terminal.app import TerminalApp
from honor_tui.terminal.capabilities import NO_COLOUR, TRUE_COLOUR, Terminal
from honor_tui.terminal.graphemes import visible_graphemes

COLOURS = {Depth.TRUE: TRUE_COLOUR, Depth.EXTENDED: 256, Depth.BASIC: 16, Depth.NONE: NO_COLOUR}


class BaseApp(TerminalApp):
    ALLOW_SELECT = False

    def __init__(self, look: Look | None = None, terminal: Terminal | None = None) -> None:
        self.look = look or Look()
        super().__init__(self._as_looked_at(terminal or Terminal()), ansi_color=True)

    def change_look(self, look: Look) -> None:
        self.look = look
        self.terminal = self._as_looked_at(self.terminal)
        for widget in self.screen.walk_children():
            widget.refresh()

    def ascii_title(self, title: str) -> str:
        return "".join(to_ascii(cluster) for cluster, _ in visible_graphemes(title))

    def _as_looked_at(self, terminal: Terminal) -> Terminal:
        look = self.look
        return replace(
            terminal, unicode=not look.ascii, colours=COLOURS[look.depth], light=look.light
        )

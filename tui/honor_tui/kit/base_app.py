"""The Textual app that the kit's widgets and pages run in."""

from collections.abc import Sequence
from dataclasses import replace

from textual.filter import LineFilter
from textual.screen import Screen

from honor_tui.kit.glyphs import to_ascii
from honor_tui.kit.keys import Key
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.theme import THEME, LookFilter
from honor_tui.terminal.app import TerminalApp
from honor_tui.terminal.capabilities import NO_COLOUR, TRUE_COLOUR, Terminal
from honor_tui.terminal.graphemes import visible_graphemes

COLOURS = {Depth.TRUE: TRUE_COLOUR, Depth.EXTENDED: 256, Depth.BASIC: 16, Depth.NONE: NO_COLOUR}


class BaseApp(TerminalApp):
    ALLOW_SELECT = False

    def __init__(self, look: Look | None = None, terminal: Terminal | None = None) -> None:
        self.look = look or Look()
        self._look_filter = LookFilter(self.look)
        super().__init__(self._terminal_for_look(terminal or Terminal()), ansi_color=True)
        self.scroll_sensitivity_y = 3

    def change_look(self, look: Look) -> None:
        self.look = look
        self.terminal = self._terminal_for_look(self.terminal)
        for widget in self.screen.walk_children(with_self=True):
            widget.refresh()

    def help_page(self, keys: Sequence[Key], sections: Sequence[tuple[str, str]]) -> Screen[None]:
        """The page that F1 opens, given the keys and the help of the page in front."""
        from honor_tui.kit.text_page import HelpPage

        return HelpPage(keys, sections)

    def get_css_variables(self) -> dict[str, str]:
        return {**super().get_css_variables(), **THEME}

    def get_line_filters(self) -> Sequence[LineFilter]:
        if self._look_filter.look != self.look:
            self._look_filter = LookFilter(self.look)
        return [self._look_filter]

    def ascii_title(self, title: str) -> str:
        return "".join(to_ascii(cluster) for cluster, _ in visible_graphemes(title))

    def _terminal_for_look(self, terminal: Terminal) -> Terminal:
        look = self.look
        return replace(
            terminal, unicode=not look.ascii, colours=COLOURS[look.depth], light=look.light
        )

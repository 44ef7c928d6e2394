"""The Textual app that the kit's widgets and pages run in."""

from textual.app import App

from honor_tui.kit.look import Look


class BaseApp(App[int], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, look: Look | None = None) -> None:
        super().__init__(ansi_color=True)
        self.look = look or Look()

    def change_look(self, look: Look) -> None:
        self.look = look
        for widget in self.screen.walk_children():
            widget.refresh()

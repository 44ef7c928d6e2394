"""A page that may use the whole app: its settings, its guest and its table."""

from typing import TYPE_CHECKING, cast

from textual import events

from honor_tui.kit.page import Page

if TYPE_CHECKING:
    from honor_tui.app import HonorApp


class AppPage(Page):
    @property
    def honor(self) -> "HonorApp":
        return cast("HonorApp", self.app)

    def on_key(self, event: events.Key) -> None:
        # The screen may have changed while the key was on its way here from the app.
        if not self.honor.stray_keys.admits(event):
            event.stop()
            event.prevent_default()

"""A page that may use the whole app: its settings, its guest and its table."""

from typing import TYPE_CHECKING, cast

from honor_tui.kit.page import Page

if TYPE_CHECKING:
    from honor_tui.app import HonorApp


class AppPage(Page):
    @property
    def honor(self) -> "HonorApp":
        return cast("HonorApp", self.app)

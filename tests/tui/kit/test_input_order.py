"""Keys and clicks that arrive in one burst are handled in the order that they were made."""

import pytest
from textual import events
from textual.containers import Container

from honor_tui.kit.keys import Key
from honor_tui.kit.page import Page
from honor_tui.kit.painted import Painted, WidgetMessage
from tests.support.kit import burst, showing


class Target(Painted):
    """Like Amulet's hand, it reports a click with a message that bubbles."""

    class Hit(WidgetMessage):
        pass

    def paint(self, surface):
        surface.spot(surface.region, lambda: self.post_message(self.Hit()))


class Nested(Page):
    def __init__(self, depth):
        super().__init__()
        self.depth, self.heard = depth, []

    def widgets(self):
        widget = Target()
        for _ in range(self.depth):
            widget = Container(widget)
        widget.styles.layer = "front"
        yield widget

    def keys(self):
        return [Key("x", "note", lambda: self.heard.append("key"))]

    def on_target_hit(self):
        self.heard.append("click")


@pytest.mark.parametrize("depth", [0, 1, 2, 12])
async def test_a_key_does_not_overtake_a_click_on_a_nested_widget(depth):
    page = Nested(depth)
    async with showing(page) as person:
        for _ in range(3):
            for kind in (events.MouseDown, events.MouseUp):
                person.app.post_message(kind(None, 5, 5, 0, 0, 1, False, False, False))
            burst(person, "x")
        await person.until(lambda: len(page.heard) == 6)
        assert page.heard == ["click", "key"] * 3

"""A minimal Textual app, as a baseline: one label, which each key updates."""

from textual.app import App, ComposeResult
from textual.widgets import Label


class Bare(App[None]):
    keys = 0

    def compose(self) -> ComposeResult:
        yield Label("Enter")

    def on_key(self) -> None:
        self.keys += 1
        self.query_one(Label).update(f"Enter {self.keys}")


if __name__ == "__main__":
    Bare().run()

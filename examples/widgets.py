"""A small drawing game made of Honor System's widgets: `python examples/widgets.py`.

Pick a card to draw, and spin for your time: ten seconds for each number. Then draw until the time
is up. Tab moves between the widgets, and Ctrl+Q quits.
"""

from textual import on
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Label

from honor_core.amulet.cards import Card
from honor_tui.widgets import Canvas, Countdown, Hand, Spinner

SECONDS_A_NUMBER = 10


class DrawACard(App[None]):
    CSS = """
    #side { width: 20; }
    Hand { width: 100%; height: 6; border: round gray; }
    Spinner { width: 100%; height: 10; border: round gray; }
    Canvas { border: round gray; }
    Hand:focus, Spinner:focus, Canvas:focus { border: round $accent; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.subject = Card.OWL

    def compose(self) -> ComposeResult:
        yield Label("Pick a card to draw: arrows, then Enter.")
        with Horizontal():
            with Vertical(id="side"):
                yield Hand([Card.OWL, Card.TRACTOR, Card.DRAGON, Card.AMULET])
                yield Spinner()
            yield Canvas(read_only=True)
        yield Countdown()

    def tell(self, text: str) -> None:
        self.query_one(Label).update(text)

    @on(Hand.Selected)
    def pick_subject(self, message: Hand.Selected) -> None:
        self.subject = message.card or self.subject
        self.tell(f"{self.subject.label} it is. Press Enter to spin for your time.")
        self.query_one(Spinner).focus()

    @on(Spinner.Stopped)
    def start_drawing(self, message: Spinner.Stopped) -> None:
        canvas, countdown = self.query_one(Canvas), self.query_one(Countdown)
        canvas.marks, canvas.read_only = (), False
        canvas.focus()
        countdown.reset()
        countdown.seconds = SECONDS_A_NUMBER * message.value
        countdown.start()
        self.tell(f"Draw {self.subject.label}: drag the mouse, or use Space and the arrows.")

    @on(Countdown.Finished)
    def stop_drawing(self) -> None:
        self.query_one(Canvas).read_only = True
        self.query_one(Hand).focus()
        self.tell("Time is up! Pick another card.")


if __name__ == "__main__":
    DrawACard().run()

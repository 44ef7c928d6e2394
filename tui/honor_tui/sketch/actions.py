"""What a round's screen asks of whoever runs the round: a table, or practice."""

from typing import Protocol

from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Guess


class RoundActions(Protocol):
    """Each action returns at once, or raises a `HonorError` that can be shown."""

    def clock(self) -> float:
        """The clock on which `RoundView.deadline` is given."""

    def pick_word(self, word: str) -> None: ...

    def draw(self, mark: Mark) -> None: ...

    def done_drawing(self) -> None: ...

    def resume_drawing(self) -> None: ...

    def accept(self, guess: Guess) -> None: ...

    def guess(self, text: str) -> None: ...

    def give_up(self) -> None: ...

    def they_got_it(self) -> None: ...

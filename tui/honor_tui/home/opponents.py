"""The named opponents, with the person's record against each."""

from collections.abc import Sequence

from honor_net.opponents import CAST
from honor_tui.kit.form import Row
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import BAD, QUIET
from honor_tui.pages.form_page import FormPage
from honor_tui.progress.record import tally_text

_REGULARS = 3
"""So many of each level can sit at a board game. The rest are listed once they have been met."""
_COUNTING = (
    "Win a board game and you beat every bot in it. A loss is to the winner only. "
    "In Doodle, your two scores decide."
)


class OpponentsPage(FormPage):
    verb = "back"
    sign = "OPPONENTS"
    widest = 68

    def heading(self) -> Line:
        return "OPPONENTS"

    def rows(self) -> Sequence[Row]:
        progress = self.honor.progress
        return [
            Row(
                [f"{opponent.face} {opponent.name}", (f" ({level})", QUIET)],
                tally or [("unknown" if progress.problem else "no record yet", QUIET)],
                _COUNTING,
                section=None if index else f"{level.title()} bots",
                selectable=True,
            )
            for level, cast in CAST.items()
            for index, opponent in enumerate(cast)
            if (tally := tally_text(progress, opponent)) or index < _REGULARS
        ]

    def note(self) -> Line:
        problem = self.honor.progress.problem
        return [(problem.line, BAD)] if problem else super().note()

    def submit(self) -> None:
        self.back()

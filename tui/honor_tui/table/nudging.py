"""The key that nudges a slow player, and the notice that stays while the nudge runs."""

from textual.timer import Timer

from honor_net.status import NUDGE_GRACE
from honor_tui.kit.keys import Key
from honor_tui.table import wording
from honor_tui.table.base_page import BaseTablePage


class Nudging:
    def __init__(self, page: BaseTablePage) -> None:
        self._page, self._context, self._table = page, page.context, page.table
        self._nudged: object = None
        """What the table was waiting for at the last nudge."""
        self._timer: Timer | None = None

    def keys(self) -> list[Key]:
        nudge = Key("n", "nudge", self._nudge, "Nudge a slow player")
        return [nudge] if self._table.status.can_nudge else []

    def follow(self) -> None:
        """The notice goes once the table waits for something else."""
        if self._nudged != self._awaited():
            self._end()

    def _nudge(self) -> None:
        if self._context.attempt(self._table.nudge):
            self._nudged = self._awaited()
            self._context.mention(wording.NUDGED)
            if self._timer:
                self._timer.stop()
            self._timer = self._page.set_timer(NUDGE_GRACE, self._end)

    def _awaited(self) -> object:
        """It includes the choice of a word, which is not a step."""
        status = self._table.status
        return status.need, status.round and status.round.key

    def _end(self) -> None:
        if self._context.notice == wording.NUDGED:
            self._context.notice = ""
            self._page.repaint()

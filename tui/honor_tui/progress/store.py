"""One person's progress, which any number of windows may read and change at once.

A change is a function, applied under the lock to whatever the file holds by then, so no window
undoes another's. One that can't be saved still shows in this window, and is tried again with the
next. A file that is damaged, or from a newer release, is never overwritten.
"""

import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import reduce
from pathlib import Path

from honor_core.errors import Problem
from honor_net.errors import DamagedFileError, SaveError
from honor_net.storage.folders import progress_path
from honor_tui.progress.dailies import Dailies
from honor_tui.progress.file import NewerProgressError, Progress, ProgressFile, read_progress
from honor_tui.progress.opponents import Opponents
from honor_tui.progress.practice import Practice
from honor_tui.progress.puzzles import Puzzles

Change = Callable[[Progress], Progress]
Explain = Callable[[Problem, Problem], Problem]

_ASK = "Tell whoever runs this server."


class ProgressStore:
    """No method raises for a fault of the file. Pages show `problem` instead."""

    def __init__(self, path: Path | None = None, explain: Explain | None = None) -> None:
        """`explain` is `User.explain`, which keeps paths from a guest."""
        # Through any link, which replacing the file would otherwise cut.
        self.path = Path(os.path.realpath(path or progress_path()))
        self._explain = explain
        self._stored = Progress()
        self._stamp: object = None
        self._unsaved: list[Change] = []
        self._error: SaveError | None = None

    @property
    def problem(self) -> Problem | None:
        """Why progress is not being kept, as of the last read or change, in words for this user."""
        if not (error := self._error):
            return None
        if not self._explain:
            return error.problem
        return self._explain(error.problem, Problem(self.brief_problem, _ASK))

    @property
    def brief_problem(self) -> str:
        """The same in one short sentence with no path, or "" if all is well."""
        if isinstance(self._error, DamagedFileError):
            return "The progress file is damaged, so nothing new is saved."
        if isinstance(self._error, NewerProgressError):
            return "The progress file is from a newer version, so nothing new is saved."
        return "Your progress can't be saved just now." if self._error else ""

    def read(self) -> Progress:
        """With other windows' changes. The file is parsed only if it has changed."""
        if (stamp := self._file_stamp()) != self._stamp:
            self._stamp = stamp
            try:
                self._stored = read_progress(self.path)
            except SaveError as error:
                self._error = error
            else:
                if not self._unsaved:
                    self._error = None
        return self._with_unsaved()

    def change(self, change: Change) -> Progress:
        """Save a change, and return the progress with it. `change` may be called many times."""
        self._unsaved.append(change)
        self.save()
        return self._with_unsaved()

    def change_dailies(self, change: Callable[[Dailies], Dailies]) -> Dailies:
        return self.change(lambda old: replace(old, dailies=change(old.dailies))).dailies

    def change_puzzles(self, change: Callable[[Puzzles], Puzzles]) -> Puzzles:
        return self.change(lambda old: replace(old, puzzles=change(old.puzzles))).puzzles

    def change_opponents(self, change: Callable[[Opponents], Opponents]) -> Opponents:
        return self.change(lambda old: replace(old, opponents=change(old.opponents))).opponents

    def change_practice(self, change: Callable[[Practice], Practice]) -> Practice:
        return self.change(lambda old: replace(old, practice=change(old.practice))).practice

    def save(self) -> None:
        """Try again to save any changes that could not be."""
        if not self._unsaved:
            return
        self.read()
        try:
            with closing(ProgressFile.lock(self.path)) as file:
                self._stored = read_progress(self.path)
                if (changed := self._with_unsaved()) != self._stored:
                    file.write(changed)
                self._stored, self._stamp = changed, self._file_stamp()
        except SaveError as error:
            self._error = error
        else:
            self._unsaved, self._error = [], None

    def _with_unsaved(self) -> Progress:
        return reduce(lambda progress, change: change(progress), self._unsaved, self._stored)

    def _file_stamp(self) -> object:
        try:
            found = self.path.stat()
        except OSError as error:
            return error.errno
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns

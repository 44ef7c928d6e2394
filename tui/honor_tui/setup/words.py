"""The page where a host types, pastes or names a list of words, and sees how it was read."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from honor_core.sketch.own_words import mix, unmix
from honor_core.sketch.wordlist import ListOptions, WordList, WordListError, parse_list, read_list
from honor_core.unicode14 import casefold
from honor_tui.kit.field import Field
from honor_tui.kit.form import Row
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, cut
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, PLAIN, QUIET, STRONG
from honor_tui.pages.form_page import FormPage

LONGEST_PASTE = 65_000
"""In characters. The terminal's reader cuts a paste a little past this."""
_USE_ROW, _TYPING_ROW = 0, 1
_LINE = 70
_NOTHING = WordList(())
_ABOUT: Section = (
    "Your own words",
    "Paste plain lines, notes, a table, spreadsheet cells or JSON. sofa/couch accepts either "
    "word, and bat (animal) shows its note only to the drawer. A round with a bot still uses "
    "words that bots know.",
)


class WordsPage(FormPage):
    """Each paste, line or file adds to the list. Column and Encoding apply to the latest."""

    def __init__(
        self, words: Sequence[str], use: Callable[[tuple[str, ...]], object], pasted: str = ""
    ) -> None:
        super().__init__()
        self._use = use
        self._can_read_files = self.honor.user.can_read_files
        self._earlier, self._mixed = unmix(words)
        self._words = self._earlier
        self._source: Path | str | None = None
        self._read_with: tuple[object, ...] = ()
        self._found = _NOTHING
        self._typed, self._file = Field(limit=1000), Field(limit=1000)
        self._column, self._encoding = Field(), Field()
        self.form.point_at(_TYPING_ROW)
        if pasted:
            self._add_pasted(pasted)

    def heading(self) -> Line:
        return ["WORDS   ", ("Your own list", PLAIN)]

    def help(self) -> Sequence[Section]:
        return [_ABOUT]

    def above(self) -> Sequence[Line]:
        if not self._words:
            return [[("No words of your own yet.", STRONG), " Paste a list, or type some."]]
        count = f"{len(self._words):,} word{'s' * (len(self._words) > 1)}: "
        doubts = self._found.doubts
        left_out = " ".join(self._found.left_out) if len(doubts) < 2 else ""
        return [
            [(count, STRONG), cut(", ".join(self._words[:40]), 2 * _LINE - 24)],
            *([(doubt, ACCENT)] for doubt in doubts[:2]),
            *([[(cut(left_out, 2 * _LINE - 12), QUIET)]] if left_out else []),
        ]

    def rows(self) -> Sequence[Row]:
        return list(self._rows())

    def _rows(self) -> Iterator[Row]:
        use = "Use these words" if self._words else "Use the built-in words"
        yield Row(use, "Enter", "Esc leaves the list as it was.", self.try_submit, "done")
        help = "Paste a list of any shape, or type words with commas between them."
        yield Row("Add words", "type or paste", help, self._add_typed, "add", field=self._typed)
        if self._can_read_files:
            help = "Text, Markdown, CSV or JSON. Enter adds its words."
            yield Row("Add a file", "its path", help, self._add_file, "read", field=self._file)
            help = "If the file's accents come out wrong: utf-8, windows-1250, sjis and so on."
            yield Row("Encoding", "a guess", help, self._add_file, "read", field=self._encoding)
        help = "In a table, the column that has the words: its heading, its number, or all."
        yield Row("Column", "a guess", help, self._add_file, "read", field=self._column)
        value, help = (
            ("mixed in", "One of the three words on offer is yours, while they last.")
            if self._mixed
            else ("left out", "Only your own words are offered.")
        )
        yield Row("Built-in words", value, help, change=self._change_mixed)
        yield Row("Clear the list", "", "Start again with no words.", self._clear, "clear")

    def keys(self) -> Sequence[Key]:
        done = Key("enter", "done", self.try_submit)
        return [*self.form.keys(done), Key("escape", "cancel", self.back)]

    def paste(self, text: str) -> None:
        if self.field() in (None, self._typed):
            self._add_pasted(text)
        else:
            super().paste(text)

    def submit(self) -> None:
        """Whatever is still in a field is read first. It stays open if that leaves a doubt."""
        seen = self._found
        self._add_typed()
        if not self.error:
            self._add_file()
        if not self.error and (self._found is seen or not self._found.doubts):
            self._use(mix(self._words) if self._mixed else self._words)
            self.back()

    def _change_mixed(self, by: int) -> None:
        self._mixed = not self._mixed

    def _clear(self) -> None:
        self._source, self._found, self._earlier, self._words = None, _NOTHING, (), ()
        for field in self._typed, self._file, self._column, self._encoding:
            field.set("")

    def _add_pasted(self, text: str) -> None:
        self.error = ""
        if len(text) > LONGEST_PASTE:
            self.error = f"A paste can have {LONGEST_PASTE:,} characters. Paste the list in parts."
        elif self._add(text):
            self.form.point_at(_USE_ROW)

    def _add_typed(self) -> None:
        # The cursor stays here, since some terminals paste a list as lines and Enters.
        if self._typed.text.strip():
            if self._add(self._typed.text):
                self._typed.set("")
            else:
                self._source = None

    def _add_file(self) -> None:
        """Read the file that is named, or the latest source again if the options have changed."""
        typed = self._file.text.strip().strip("'\"") if self._can_read_files else ""
        if typed:
            if self._add(Path(os.path.expanduser(typed))):
                self._file.set("")
                self.form.point_at(_USE_ROW)
        elif self._source is not None and self._read_with != self._choices() and self._read():
            self.form.point_at(_USE_ROW)

    def _choices(self) -> tuple[str | None, str | None]:
        return self._encoding.text.strip() or None, self._column.text.strip() or None

    def _add(self, source: Path | str) -> bool:
        if source == self._source:
            return self._read()
        if self._found.words and self._read_with == self._choices():
            # These were for the source before.
            self._column.set("")
            self._encoding.set("")
        self._earlier, self._source = self._words, source
        return self._read()

    def _read(self) -> bool:
        assert self._source is not None
        self._read_with, self._found = self._choices(), _NOTHING
        language = self.honor.settings.chosen_language
        options = ListOptions(*self._choices(), language, "the Encoding row", "the Column row")
        try:
            if isinstance(self._source, Path):
                self._found = read_list(self._source, options)
            else:
                self._found = parse_list(self._source, "The list", options)
        except WordListError as error:
            # Only those who may name a file get an error that names one.
            self.error = error.problem.line
        distinct: dict[str, str] = {}
        for word in (*self._earlier, *self._found.words):
            distinct.setdefault(casefold(word), word)
        self._words = tuple(distinct.values())
        return bool(self._found.words)

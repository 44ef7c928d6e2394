"""The page of a person's bests in practice, and of the words that have been guessed."""

from collections.abc import Collection, Sequence

from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.pictures import drawable_words
from honor_core.sketch.word_table import is_listed, name_in
from honor_tui.kit.lines import Line, wrap
from honor_tui.kit.palette import ACCENT, FRAME, GOOD, PLAIN, QUIET
from honor_tui.kit.text_page import HEADING, TextPage
from honor_tui.progress.practice import Practice, Quickest

_LABEL = 20


class BestsPage(TextPage):
    def __init__(self, practice: Practice, language: str) -> None:
        super().__init__()
        self._practice, self._language = practice, language

    def heading(self) -> Line:
        return ["PICTIONARY   ", ("Your bests", PLAIN)]

    def rows(self, width: int) -> Sequence[Line]:
        practice, bests = self._practice, self._practice.bests
        listed = {
            "Score in a sitting": _number(bests.score),
            "One round": _number(bests.round),
            "In a row": _number(bests.in_a_row),
            "Quickest guess": _time(bests.guessing),
            "Quickest picture": _time(bests.drawing),
        }
        return [
            [("Bests", HEADING)],
            *([label.ljust(_LABEL), *value] for label, value in listed.items()),
            "",
            *self._words("Words you have guessed", practice.guessed, drawable_words(), width),
            "",
            *self._words(
                "Words the bot has guessed from your pictures",
                practice.had_guessed,
                guessable_words(),
                width,
            ),
        ]

    def _words(
        self, title: str, words: Sequence[str], possible: Collection[str], width: int
    ) -> list[Line]:
        total = len({*possible, *words})
        filled = -(-width * len(words) // total)
        names = (name_in(word, self._language) if is_listed(word) else word for word in words)
        return [
            [(f"{title}: ", HEADING), (str(len(words)), ACCENT), f" of {total}"],
            [("█" * filled, GOOD), ("─" * (width - filled), FRAME)],
            *wrap(", ".join(sorted(names, key=str.casefold)) or "None yet.", width, QUIET),
        ]


def _number(best: int) -> Line:
    return [(f"{best:,}", ACCENT)] if best else [("none yet", QUIET)]


def _time(best: Quickest | None) -> Line:
    if not best:
        return [("none yet", QUIET)]
    return [(f"{best.seconds:.1f} s", ACCENT), (f"  {best.word}", QUIET)]

"""The drawer's role before the clock starts: take one of three words, or type another."""

from functools import cache, partial

from textual import events
from textual.geometry import Region

from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.matching import normalise
from honor_core.sketch.offers import bots_guess
from honor_core.sketch.record import MAX_WORD
from honor_core.sketch.vocabulary import known_as
from honor_core.sketch.word_table import answers_in, name_in
from honor_net.status import RoundView
from honor_tui.kit.field import Field
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, cut, wrap
from honor_tui.kit.palette import ACCENT, FRAME, PLAIN, QUIET, SELECTED, STRONG
from honor_tui.kit.surface import DOUBLE, HEAVY, ROUND, Surface
from honor_tui.sketch import banner
from honor_tui.sketch.layout import Layout
from honor_tui.sketch.pen import DrawingPen
from honor_tui.sketch.prompt import paint_entry
from honor_tui.sketch.roles.base import LiveRole, RolePanel, RoundPlayers
from honor_tui.sketch.toolbox import paint_toolbox, toolbox_height

_COLUMN = 17


@cache
def _names(language: str, first_only: bool) -> dict[str, tuple[str, ...]]:
    """Each word that bots guess, in that language, with how its answers are spelt."""
    spelt = partial(normalise, language=None if language == ENGLISH else language)
    answers = (answers_in(word, language) for word in bots_guess(first_only))
    names = {each[0]: tuple(map(spelt, each)) for each in answers}
    return dict(sorted(names.items(), key=lambda item: item[1][0]))


def search(text: str, language: str = ENGLISH, first_only: bool = False) -> list[str]:
    """The bots' words that match: the very word first, then those that start with the text."""
    wanted = normalise(text, None if language == ENGLISH else language)
    exact, known = name_in(known_as(text, language) or "", language), _names(language, first_only)
    found = [
        word
        for word, names in known.items()
        if word == exact or wanted in names[0] or any(name.startswith(wanted) for name in names)
    ]
    return sorted(found, key=lambda word: (word != exact, not known[word][0].startswith(wanted)))


class Choosing(LiveRole):
    shows_canvas = False

    def __init__(
        self, panel: RolePanel, players: RoundPlayers, view: RoundView, hand: DrawingPen
    ) -> None:
        super().__init__(panel, players, view)
        self._pen = hand
        self._covered = view.guessing
        self._typing = False
        self._field = Field(limit=MAX_WORD)
        self._searched = ""
        self._place = 0
        self._columns = 1

    @property
    def _audience(self) -> str:
        return "the others" if self.view.guessers else self.players.guesser.name

    @property
    def _known(self) -> int:
        return len(bots_guess(self.view.first_words_only))

    def field(self) -> Field | None:
        return self._field if self._typing else None

    def _listed(self) -> list[str]:
        """The words among which the arrows move."""
        if not self._typing:
            return list(self.view.offers)
        if self._field.text != self._searched:
            self._searched, self._place = self._field.text, 0
        view, text = self.view, self._field.text
        return search(text, view.language, view.first_words_only) if view.bot_guesses else []

    def keys(self) -> list[Key]:
        if self._covered:
            return [Key("enter space", "show the words", self._uncover, cap="Enter")]
        keys = [Key("enter", "draw this", self._take, "Take the word. That starts the clock")]
        if not self._typing or self.view.bot_guesses:
            keys.append(Key("left up down right", "choose", self._move, named=True))
        if self._typing:
            return [*keys, Key("escape tab", "the three words", self._switch, cap="Esc")]
        keys.append(Key("1 2 3", "take", self._take_offer, "Take that word", "1-3", named=True))
        if not self.view.may_type_word:
            return keys
        own = "search all words" if self.view.bot_guesses else "your own word"
        return [*keys, Key("tab", own, self._switch, f"{own.capitalize()}. Or just start typing")]

    def intercept(self, event: events.Key) -> bool:
        if self._covered:
            return False
        if self._typing and self.view.bot_guesses and event.key in ("left", "right"):
            self._move(event.key)
            return True
        if self.view.may_type_word and not self._typing and (event.character or "").isalpha():
            self._switch()
        return False

    def _uncover(self) -> None:
        self._covered = False

    def _switch(self) -> None:
        self._typing = not self._typing
        self._field.set("")
        self._place = 0

    def _move(self, key: str) -> None:
        count = len(self._listed())
        down = self._columns if self._typing else 1
        self._place += {"left": -1, "right": 1, "up": -down, "down": down}[key]
        self._place = max(0, min(self._place, count - 1))

    def _take_offer(self, digit: str) -> None:
        if int(digit) <= len(self.view.offers):
            self._pick(self.view.offers[int(digit) - 1])

    def _take(self) -> None:
        if listed := self._listed():
            self._pick(listed[self._place])
        elif self.view.bot_guesses:
            who = "Bots don't" if self.view.guessers else f"{self.players.guesser.name} doesn't"
            self.panel.remark = f"{who} know that word. Try fewer letters."
        elif self._field.text.strip():
            self._pick(self._field.text.strip())
        else:
            self.panel.remark = "Type a word first, or press Esc for the three on offer."

    def _pick(self, word: str) -> None:
        self.panel.attempt(lambda: self.panel.actions.pick_word(word))

    def paint_banner(self, surface: Surface) -> None:
        banner.paint_title(surface, "Choose a word", self.panel.look, [("Choose a word", ACCENT)])

    def no_guesses(self) -> str:
        return "Said aloud." if self.view.guessing else "None yet."

    def prompt(self) -> Line:
        if self._covered:
            return f"Enter: show {self.players.drawer.name} the words."
        listed = self._listed()
        word = listed[self._place] if listed else "" if self.view.bot_guesses else self._field.text
        if not word.strip():
            return [("The clock starts once you have chosen.", QUIET)]
        clock = f" You will have {self.view.seconds} s."
        return ["Enter: draw ", (word.strip(), ACCENT), ".", (clock, QUIET)]

    def paint_side(self, surface: Surface, side: Region) -> int:
        if self.view.guessers:
            return 0
        # Shown already, so that the tools can be read while the clock is not running.
        paint_toolbox(surface, side, self._pen, self.panel.look)
        return toolbox_height(side)

    def paint_paper(self, surface: Surface, layout: Layout) -> None:
        paper = surface.window(layout.paper)
        if self._covered:
            self._paint_cover(paper)
        elif self._typing and self.view.bot_guesses:
            self._paint_search(paper.window(paper.middle(6 * _COLUMN + 4, 36)))
        elif self._typing:
            self._paint_own_word(paper.window(paper.middle(54, 8)))
        else:
            self._paint_offers(paper.window(paper.middle(*self._offers_size(paper))))

    @staticmethod
    def _offers_size(paper: Surface) -> tuple[int, int]:
        tall = 9 if paper.height >= 36 else 5 if paper.height >= 24 else 3
        return 112 if tall == 9 else 72, 3 * tall + 7

    def _paint_cover(self, paper: Surface) -> None:
        box = paper.middle(46, 9)
        inside = paper.box(box, ink=ACCENT, edges=DOUBLE)
        inside.centre(1, f"{self.players.guesser.name}, look away!", ACCENT)
        inside.centre(3, f"{self.players.drawer.name} is about to choose a word.")
        inside.centre(5, "It is hidden again once chosen.", QUIET)
        paper.spot(box, self._uncover)

    def _paint_offers(self, area: Surface) -> None:
        tall = (area.height - 7) // 3
        width = area.width - 8
        whom = "" if self.view.guessers else f" for {self._audience}"
        area.centre(0, f"What will you draw{whom}?", STRONG)
        for place, word in enumerate(self.view.offers):
            box = Region(4, 2 + place * tall, width, tall)
            chosen = place == self._place
            edges = HEAVY if chosen else ROUND
            inside = area.box(box, ink=ACCENT if chosen else FRAME, edges=edges)
            inside.put(1, tall // 2 - 1, f" {place + 1} ", SELECTED if chosen else ACCENT)
            face = inside.window(inside.middle(inside.width - 10, 5))
            small = [(banner.spelt(word, face.width), ACCENT if chosen else PLAIN)]
            banner.paint_title(face, word, self.panel.look, small)
            area.spot(box, partial(self._pick, word))
        y = 3 + 3 * tall
        if self.view.may_type_word:
            search = f"Or type, to search the {self._known} words that bots know."
            area.centre(y, search if self.view.bot_guesses else "Or type any word you like.")
            area.spot(Region(0, y, area.width, 1), self._switch)
            y += 2
        for down, row in enumerate(wrap(self._note(), width, QUIET), y):
            area.centre(down, row)

    def _note(self) -> str:
        if self.view.guessers:
            return (
                "The sooner they get it, the more you score. "
                "If time runs out, you get the first word."
            )
        if self.view.bot_guesses and self.panel.own_words:
            return "A bot is guessing, so this table's own word list is not used in this round."
        if self.panel.side_points and not self.view.guessing:
            return "Draw it well: the others guess along, and you score when anyone gets it."
        return ""

    def _paint_own_word(self, area: Surface) -> None:
        area.centre(0, f"Any word or phrase that {self._audience} could guess", STRONG)
        inside = area.box(Region(0, 2, area.width, 3), ink=ACCENT)
        paint_entry(inside.window(Region(1, 0, inside.width - 1, 1)), "Word", self._field, "")
        area.centre(6, "Case, accents, spaces and plurals don't matter.", QUIET)

    def _paint_search(self, area: Surface) -> None:
        found = self._listed()
        count = [(f"{len(found)} of {self._known}", QUIET)]
        row = area.window(Region(2, 1, area.width - 4, 1))
        paint_entry(row, "Search", self._field, "the words that bots know", count)
        area.put(2, 2, "─" * (area.width - 4), FRAME)
        if not found:
            area.centre(5, f"Bots know no word like “{cut(self._field.text.strip(), 26)}”.", QUIET)
        self._columns = max(1, (area.width - 4) // _COLUMN)
        page = self._columns * max(1, area.height - 4)
        first = self._place - self._place % page
        for place, word in enumerate(found[first : first + page], first):
            down, along = divmod(place - first, self._columns)
            slot = Region(2 + along * _COLUMN, 3 + down, _COLUMN, 1)
            ink = SELECTED if place == self._place else PLAIN
            area.put(slot.x, slot.y, f" {word} ", ink, _COLUMN)
            area.spot(slot, partial(self._pick, word))
        if len(found) > page:
            pages = f"page {first // page + 1} of {-(-len(found) // page)}"
            area.right(area.width - 2, area.height - 1, pages, QUIET)

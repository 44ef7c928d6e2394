"""The sheets that open over a screen. Only the open one is made and sent."""

from collections.abc import Callable

from honor_core.sketch.own_words import mix, unmix
from honor_core.sketch.wordlist import ListOptions, WordListError, parse_list
from honor_tui.kit.palette import QUIET
from honor_tui.pages.rules import rules_sections
from honor_tui.setup.terms import words_summary
from honor_tui.web.images import code_url
from honor_tui.web.items import Items, Json
from honor_tui.web.menu import menu_sheet
from honor_tui.web.people import Sheet, people_sheet, person_sheet, you_sheet
from honor_tui.web.results import gallery_sheet
from honor_tui.web.visit import Visit

_LONGEST_WORD_LIST = 15_000
"""In characters. At four bytes each, it still fits in one message."""


def _rules(visit: Visit, items: Items, about: str) -> Sheet:
    game, status = visit.game, visit.room.status
    if game:
        played = game.table.game
        sections = [*rules_sections(played, game.table.status.rules), *game.painter.legend()]
    else:
        played, sections = status.game, rules_sections(status.game, status.rules)
    parts = ((items.text(title, "heading"), items.text(text)) for title, text in sections)
    return played.title, [item for pair in parts for item in pair]


def _log(visit: Visit, items: Items, about: str) -> Sheet:
    lines = visit.game.player.history.recent(visit.game.player.shown) if visit.game else []
    return "What has happened", [items.row(line) for line in reversed(lines)]


def _invite(visit: Visit, items: Items, about: str) -> Sheet:
    told = items.text("Anyone who has this link can come into the room.")
    codes = [
        items.image(code_url(link), "The link's QR code", style="code") for link in visit.links
    ]
    return "Invite a friend", [told, *codes[:1], {"kind": "link"}]


def _words(visit: Visit, items: Items, about: str) -> Sheet:
    room = visit.room
    own, mixed = unmix(room.status.words)

    def use_typed(text: str) -> None:
        try:
            found = parse_list(text, "The list", ListOptions(column_option=None))
        except WordListError as error:
            # It is private only because it may name a file.
            visit.toast(error.problem.line)
            return
        room.change_words(mix(found.words) if mixed else found.words)
        if said := (*found.doubts, *found.left_out):
            visit.toast(" ".join(said[:2]))

    def use_built_in() -> None:
        room.change_words(())
        visit.close_sheet()

    def set_mixed(wanted: bool) -> None:
        room.change_words(mix(own) if wanted else own)

    help = "One on each line, or with commas between. A round with a bot uses words that bots know."
    mixing = {False: "left out", True: "mixed in"}
    return "Words", [
        items.text([(help, QUIET)]),
        items.field("Your words", use_typed, "Use these words", _LONGEST_WORD_LIST, tall=True),
        items.text(f"In use: {words_summary(room.status.words)}") if own else None,
        items.choice("Built-in words", mixing, mixed, set_mixed, "mix") if own else None,
        items.button("Use the built-in words", use_built_in) if own else None,
    ]


SHEETS: dict[str, Callable[[Visit, Items, str], Sheet]] = {
    "menu": menu_sheet,
    "people": people_sheet,
    "person": person_sheet,
    "you": you_sheet,
    "gallery": gallery_sheet,
    "rules": _rules,
    "log": _log,
    "invite": _invite,
    "words": _words,
}


def sheet_of(visit: Visit, items: Items) -> Json | None:
    items.button("Close", visit.close_sheet, "close")
    if visit.sheet is None:
        return None
    name, about = visit.sheet
    title, shown = SHEETS[name](visit, items, about)
    return {"title": title, "items": [item for item in shown if item]}

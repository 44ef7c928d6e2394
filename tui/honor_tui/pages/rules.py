"""A game's rules, with its house rules as they stand."""

from collections.abc import Sequence

from honor_core.game import AnyGame
from honor_core.house_rules import Rules
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import PLAIN
from honor_tui.kit.text_page import TextPage, section_rows
from honor_tui.registry import find_manual


def rules_sections(game: AnyGame, rules: Rules | None) -> list[tuple[str, str]]:
    sections = list(find_manual(game.id) or [(game.title, game.blurb)])
    listed = [
        f"{rule.title}: {rules[rule.key] if rules else rule.allowed}. {rule.help}"
        for rule in game.house_rules
    ]
    if listed:
        heading = "House rules at this table" if rules else "House rules"
        sections.append((heading, "\n".join(listed)))
    return sections


class RulesPage(TextPage):
    def __init__(self, game: AnyGame, rules: Rules | None = None) -> None:
        super().__init__()
        self._game = game
        self._sections = rules_sections(game, rules)

    def heading(self) -> Line:
        return [f"{self._game.title.upper()}   ", ("Rules", PLAIN)]

    def rows(self, width: int) -> Sequence[Line]:
        return section_rows(self._sections, width)

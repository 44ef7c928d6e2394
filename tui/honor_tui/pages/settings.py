"""The settings. Each change shows at once, and is saved at once."""

from collections.abc import Sequence

from honor_core.errors import Problem
from honor_core.sketch.languages import LANGUAGES
from honor_tui.kit.field import Field
from honor_tui.kit.form import Row, cycle
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ALL_PIECES, BAD
from honor_tui.pages.form_page import FormPage
from honor_tui.settings import CHOICES, LONGEST_NAME, system_language
from honor_tui.shell import Shell

_WITHOUT_PATHS = Problem("The server can't save your settings.", "They last until you leave.")
_WORDS = {
    "piece": ("Favourite piece", "Yours at a new table, unless someone has taken it."),
    "speed": ("Speed", "How fast bots play and pieces move. In a game, + and - change it."),
    "auto_roll": ("Roll for me", "Your turn plays by itself, and stops only at a choice."),
    "motion": ("Animations", "Turn them off on a slow link."),
    "background": ("Background", "Auto follows the terminal."),
    "colours": ("Colours", "Auto follows the terminal. NO_COLOR in the environment always wins."),
    "characters": ("Characters", "Choose ascii if frames and pieces come out garbled."),
    "bell": ("Bell", "Rings when your turn comes, and when you are nudged."),
    "window_title": ("Window title", "Says when it is your move."),
}


def piece_value(piece: int) -> Line:
    shown = ALL_PIECES[piece]
    return [(f"{shown.shape} {shown.name}", shown.ink)]


def setting_row(app: Shell, key: str, section: str | None = None) -> Row:
    value = getattr(app.settings, key)

    def change(by: int) -> None:
        app.change_settings(**{key: cycle(CHOICES.get(key, (True, False)), value, by)})

    shown: Line = ("on" if value else "off") if isinstance(value, bool) else str(value)
    label, help = _WORDS[key]
    shown = piece_value(value) if key == "piece" else shown
    return Row(label, shown, help, change=change, section=section)


def language_row(app: Shell) -> Row:
    code = app.settings.language if app.settings.language in LANGUAGES else "auto"

    def change(by: int) -> None:
        app.change_settings(language=cycle(("auto", *LANGUAGES), code, by))

    shown = LANGUAGES.get(code) or f"auto ({LANGUAGES[system_language()]})"
    help = "Of the words that you draw and guess. In a game, it changes from the next one."
    return Row("Word language", shown, help, change=change)


class SettingsPage(FormPage):
    verb = "done"
    sign = "SETTINGS"
    widest = 62

    def __init__(self) -> None:
        super().__init__()
        self._player = Field(self.honor.settings.name, LONGEST_NAME)

    def heading(self) -> Line:
        return "SETTINGS"

    def rows(self) -> Sequence[Row]:
        app = self.honor
        name = Row("Name", help="What others see at a table.", field=self._player, section="You")
        return [
            name if app.user.can_rename else Row("Name", app.user.name, section="You"),
            setting_row(app, "piece"),
            language_row(app),
            setting_row(app, "speed", "Play"),
            setting_row(app, "auto_roll"),
            setting_row(app, "motion"),
            setting_row(app, "bell"),
            setting_row(app, "window_title"),
            setting_row(app, "background", "Terminal"),
            setting_row(app, "colours"),
            setting_row(app, "characters"),
        ]

    def note(self) -> Line:
        if not (text := self.honor.settings_problem):
            return super().note()
        return [(self.honor.user.explain(Problem(text, private=True), _WITHOUT_PATHS).line, BAD)]

    def submit(self) -> None:
        self.back()

    def back(self) -> None:
        self.honor.rename(self._player.text)
        super().back()

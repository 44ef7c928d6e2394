"""Where each choice on the home screen leads. The pages are imported only when they are opened."""

from functools import partial

from honor_core.text import ENGLISH
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.kit.tile import Tile
from honor_tui.pages.pick_game import pick_game
from honor_tui.registry import find_guide, has_guide
from honor_tui.shell import Shell
from honor_tui.start import OpenTable


def play(app: Shell, tile: Tile) -> None:
    """The first time for each game, its guide is offered."""
    if tile.rules or tile.game_id in app.settings.offered or not has_guide(tile.game_id):
        set_up(app, tile)
        return
    app.change_settings(offered=(*app.settings.offered, tile.game_id))
    rows = [
        Row("Teach me as I play", "3 minutes", run=partial(guided_game, app, tile)),
        Row("I know the rules", "set up a game", run=partial(set_up, app, tile)),
    ]
    text = (
        "A short game on the real board shows you how. It is also under Learn on the home screen."
    )
    app.push_screen(Dialog(f"New to {tile.title}?", text, lambda: rows))


def set_up(app: Shell, tile: Tile, hosting: bool = False) -> None:
    from honor_tui.setup.game import SetupPage

    app.push_screen(SetupPage(tile, hosting))


def guided_game(app: Shell, tile: Tile) -> None:
    from dataclasses import replace

    from honor_core.registry import find_game
    from honor_net import opening
    from honor_net.plan import Plan

    guide = find_guide(tile.game_id)
    learner = replace(app.player(), answer=guide.answer)
    game = find_game(tile.game_id)
    # A table's own words are not translated.
    words = guide.words if app.settings.word_language == ENGLISH else ()
    plan = Plan(game, guide.seats, (learner,), guide.rules, guide.seed, words)
    app.open(OpenTable(partial(opening.play, plan, keep=False)), guide)


def host(app: Shell) -> None:
    pick_game(app, partial(set_up, app, hosting=True), "Host which game?")


def learn(app: Shell) -> None:
    def taught(tile: Tile) -> bool:
        return not tile.rules and has_guide(tile.game_id)

    pick_game(app, partial(guided_game, app), "Learn which game?", taught)


def rules(app: Shell) -> None:
    from honor_core.registry import find_game
    from honor_tui.pages.rules import RulesPage

    def show(tile: Tile) -> None:
        app.push_screen(RulesPage(find_game(tile.game_id)))

    pick_game(app, show, "The rules of which game?", lambda tile: not tile.rules)


def join(app: Shell) -> None:
    from honor_tui.setup.joining import JoinPage

    app.push_screen(JoinPage(app.player().name))


def watch(app: Shell) -> None:
    from honor_tui.setup.joining import WatchPage

    app.push_screen(WatchPage(app.settings.broker))


def resume(app: Shell) -> None:
    from honor_tui.home.past_games import PastPage

    app.push_screen(PastPage(unfinished=True))


def past(app: Shell) -> None:
    from honor_tui.home.past_games import PastPage

    app.push_screen(PastPage(unfinished=False))


def opponents(app: Shell) -> None:
    from honor_tui.home.opponents import OpponentsPage

    app.push_screen(OpponentsPage())


def practice(app: Shell) -> None:
    from honor_tui.sketch.practice_screen import PracticeScreen

    may_save, language = app.user.can_save_files, app.settings.word_language
    name, progress = app.player().name, app.progress
    app.push_screen(PracticeScreen(name, may_save=may_save, language=language, progress=progress))


def daily(app: Shell) -> None:
    from honor_tui.daily.page import DailyPage

    app.push_screen(DailyPage(app.player().name))


def puzzles(app: Shell) -> None:
    from honor_tui.puzzles.ladder import LadderPage

    app.push_screen(LadderPage(app.player().name))


def settings(app: Shell) -> None:
    from honor_tui.pages.settings import SettingsPage

    app.push_screen(SettingsPage())


def confirm_quit(app: Shell) -> None:
    rows = [Row("Quit", run=app.exit), Row("Stay", run=lambda: None)]
    app.push_screen(Dialog("Leave Honor System?", rows=lambda: rows))

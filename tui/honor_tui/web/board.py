"""The screen around a board: whose turn it is, the prompt, and a button for each action."""

from functools import partial

from honor_core.game import Choice
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import QUIET
from honor_tui.kit.stray_keys import HABIT_SECONDS
from honor_tui.table import wording
from honor_tui.web.game import GameView
from honor_tui.web.items import Items, Json

MOVE = "move "
"""Begins the id of each button that answers the game."""


def board_screen(game: GameView, items: Items) -> Json:
    return {
        "screen": "board",
        "title": items.line(wording.headline(game.player)),
        "prompt": [item for line in _prompt(game) if (item := items.text(line))],
        "actions": action_buttons(game, items),
    }


def _prompt(game: GameView) -> tuple[Line, Line]:
    player, status = game.player, game.table.status
    if player.finished:
        return "The game is over.", ""
    first, second = wording.board_prompt(player)
    if not game.painter.offer:
        seat = wording.in_turn(player)
        second = wording.absence(player) or second
        second = [("Rolling with the other machines…", QUIET)] if status.rolling else second
        first = first or ([] if seat.mine else [badge(seat), " is playing."])
    return ("", game.remark) if game.remark else (first, second)


def action_buttons(game: GameView, items: Items) -> list[Json]:
    """The first is what the cursor is on, or else the suggestion."""
    painter, table = game.painter, game.table
    if game.player.finished:
        return [
            items.button(
                "See the results", partial(setattr, game, "sees_board", False), style="primary"
            )
        ]

    def take(value: object) -> None:
        painter.take(value)
        game.repaint()

    def hint() -> None:
        game.say(painter.hint())
        game.repaint()

    actions = sorted(
        painter.actions(),
        key=lambda action: (
            action.value != painter.picked,
            not action.suggested,
            not action.answers,
        ),
    )
    buttons = [
        items.button(
            action.label,
            partial(take, action.value),
            # With the step's number, a late press can't answer the next question.
            f"{MOVE}{game.player.shown} {action.value!r}" if action.answers else "",
            "primary" if action.answers and not index else "",
        )
        for index, action in enumerate(actions)
    ]
    if painter.offer and isinstance(painter.offer.need, Choice):
        if game.player.went_by_itself:
            # The tap for a step that went by itself must not answer the choice after it.
            wait = {"wait": round(1000 * HABIT_SECONDS)}
            buttons = [each | wait if each["id"].startswith(MOVE) else each for each in buttons]
        buttons.insert(1 if len(buttons) > 3 else len(buttons), items.button("Hint", hint))
    if table.status.can_nudge:
        buttons.insert(0, nudge_button(game, items))
    return buttons


def nudge_button(game: GameView, items: Items) -> Json:
    def nudge() -> None:
        game.table.nudge()
        game.toast(wording.NUDGED)

    return items.button(f"Nudge {wording.in_turn(game.player).name}", nudge, "nudge")

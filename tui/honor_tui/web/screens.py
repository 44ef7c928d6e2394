"""Picks a guest's screen, and adds what every screen has: the banner, the menu and a sheet."""

from functools import partial

from honor_net.room_status import Stage
from honor_net.status import Connection, Phase
from honor_tui.kit.journal import with_names
from honor_tui.table.late_seats import requests, standing
from honor_tui.web.board import board_screen
from honor_tui.web.game import GameView
from honor_tui.web.items import Items, Json, card, group
from honor_tui.web.lobby import lobby_screen
from honor_tui.web.menu import pause_button
from honor_tui.web.people import answer_buttons
from honor_tui.web.results import results_screen
from honor_tui.web.round import round_screen
from honor_tui.web.sheets import sheet_of
from honor_tui.web.visit import Visit
from honor_tui.web.wording import explain

_TURN_SKIPPED = "You lost touch, so your turn to draw was skipped."
_ROUND_RESTARTED = "Someone dropped out, so your round was started again with a new word."
_BLANK: Json = {
    "cards": [],
    "prompt": [],
    "actions": [],
    "round": None,
    "cover": [],
    "feed": [],
    "scores": [],
}


def screen_of(visit: Visit, items: Items) -> Json:
    items.button("Menu", partial(visit.open, "menu"), "menu")
    return (
        _BLANK
        | (_game_screen(visit, visit.game, items) if visit.game else lobby_screen(visit, items))
        | {
            "banner": _banner(visit, items),
            "sheet": sheet_of(visit, items),
            "links": visit.links,
            "call": visit.call,
        }
    )


def _game_screen(visit: Visit, game: GameView, items: Items) -> Json:
    status = game.table.status
    if game.player.finished and not game.sees_board:
        return results_screen(visit, game, items)
    # A pause hides a round, so that nobody gains time by it.
    if status.paused_by is not None and status.phase is not Phase.OVER:
        return _paused(visit, game, items)
    if game.has_board and not (game.in_round or game.result or game.round_is_ending):
        return board_screen(game, items)
    return round_screen(visit, game, items)


def _paused(visit: Visit, game: GameView, items: Items) -> Json:
    status = game.table.status
    who = with_names(f"{status.paused_by} paused the game.", status.seats)
    how = (
        "Every clock has stopped." if status.can_unpause else "They or the host can end the pause."
    )
    lines = [items.text("Paused", "cheer"), items.text(who, "centre"), items.text(how, "centre")]
    return {
        "screen": "cards",
        "title": items.line(game.table.game.title),
        "cards": [card("", lines)],
        "actions": [button] if (button := pause_button(visit, items, "primary")) else [],
    }


def _banner(visit: Visit, items: Items) -> list[Json]:
    """The most pressing thing to say, with whatever answers it."""
    room, game = visit.room.status, visit.game
    status = game.table.status if game else None
    trouble = room.trouble or (status.trouble if status else None)
    text, buttons = "", []
    if trouble:
        text = explain(trouble)
    elif status and status.connection is Connection.OFFLINE:
        text = "The gateway has lost the room. Trying again."
    elif game and status and status.phase is Phase.WAITING:
        text = "Waiting for the other players to come back."
        buttons = [items.button("Go on without them", game.table.go)] if status.my_seats else []
    elif game and status and status.autopilot:
        text, buttons = "A bot is playing for you.", [items.button("Take over", game.table.touch)]
    elif game and status and status.lost_round not in (None, game.loss_read):
        text = _TURN_SKIPPED if game.table.game.drop_in else _ROUND_RESTARTED
        buttons = [items.button("OK", partial(setattr, game, "loss_read", status.lost_round))]
    elif asking := requests(room):
        text, buttons = (
            f"{asking[0].name} asks for a seat.",
            answer_buttons(visit, items, asking[0]),
        )
    elif game and status and status.deadline is not None:
        text = "A bot plays for you when the clock runs out."
    elif game and room.stage is Stage.PLAYING:
        text = standing(room)
    return [item for item in (items.text(text), group(buttons)) if item]

"""The end of a game, and the gallery of its pictures."""

from collections.abc import Sequence
from functools import partial

from honor_core.sketch.record import COIN
from honor_core.sketch.scoring import places
from honor_net.room_status import Stage
from honor_net.status import SeatInfo
from honor_net.steps import Drawing, drawings_in
from honor_tui.kit.journal import as_named, badge, piece_of
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ACCENT, QUIET, STRONG
from honor_tui.sketch.wording import tick
from honor_tui.table.endings import ending, winners
from honor_tui.table.standings import side_points_line
from honor_tui.web.game import GameView
from honor_tui.web.images import picture_url
from honor_tui.web.items import Items, Json, card, group
from honor_tui.web.people import Sheet, score_card
from honor_tui.web.story import rounds_card, story_cards
from honor_tui.web.visit import Visit

_PICTURES_A_PAGE = 12
_PICTURES_IN_RESULTS = 4
_SIDE_POINTS_WIDTH = 120


def results_screen(visit: Visit, game: GameView, items: Items) -> Json:
    last, steps, room = game.player.step, game.table.steps, visit.room.status
    seats, drawings = as_named(game.table.status.seats, last.names), drawings_in(steps)
    top = [
        items.text(_cheer(winners(last, seats)), "cheer"),
        items.text(ending(last, seats, drawings), "centre"),
        items.text(side_points_line(room, _SIDE_POINTS_WIDTH), "centre"),
    ]
    cards = [card("", top)]
    if last.scores:
        ranked = sorted(zip(places(last.scores), range(len(seats)), last.scores, strict=False))
        rows = (
            items.row([(f"{n} ", QUIET), badge(seats[s])], end=str(score), me=seats[s].mine)
            for n, s, score in ranked
        )
        cards.append(card("Points", rows))
    else:
        cards += story_cards(game, seats, items)
    if shown := _pictures(game):
        every = items.button(f"Gallery ({len(shown)})", partial(visit.open, "gallery"), "gallery")
        cards.append(card("Pictures", [_grid(game, shown[-_PICTURES_IN_RESULTS:], items), every]))
    cards.append(score_card(room, items))
    cards.append(rounds_card(game, seats, items))
    onward = "Leave" if room.stage is Stage.CLOSED else "To the lobby"
    actions = [items.button(onward, visit.to_lobby, style="primary")]
    if game.has_board:
        actions.append(items.button("See the board", partial(setattr, game, "sees_board", True)))
    return {
        "screen": "cards",
        "title": items.line([game.table.game.title, ("  Game over", QUIET)]),
        "cards": [each for each in cards if each["items"]],
        "actions": actions,
    }


def _cheer(won: Sequence[SeatInfo]) -> Line:
    if len(won) == 1:
        return [("You win!" if won[0].mine else f"{won[0].name} wins!", piece_of(won[0]).ink)]
    return [("A shared win!", ACCENT)] if won else [("No winner", QUIET)]


def _pictures(game: GameView) -> list[Drawing]:
    drawings = drawings_in(game.table.steps[: game.player.shown])
    return [each for each in drawings if each.record.word != COIN]


def _grid(game: GameView, drawings: Sequence[Drawing], items: Items) -> Json | None:
    def picture(drawing: Drawing) -> Json:
        record = drawing.record
        drawer = as_named(game.table.status.seats, drawing.names)[drawing.drawer]
        caption: Line = [tick(record), (f" {record.word}", STRONG), (" by ", QUIET), badge(drawer)]
        return items.image(picture_url(record.marks), f"{record.word}, by {drawer.name}", caption)

    return group(map(picture, drawings), "pictures")


def gallery_sheet(visit: Visit, items: Items, about: str) -> Sheet:
    if visit.game is None:
        return "Gallery", []
    drawings, first = _pictures(visit.game), int(about or 0)
    turns = (("Earlier", first - _PICTURES_A_PAGE), ("Later", first + _PICTURES_A_PAGE))
    buttons = (
        items.button(label, partial(visit.open, "gallery", str(start)))
        for label, start in turns
        if 0 <= start < len(drawings)
    )
    grid = _grid(visit.game, drawings[first : first + _PICTURES_A_PAGE], items)
    return "Gallery", [grid, group(buttons)]

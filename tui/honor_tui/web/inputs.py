"""Carries out what a guest's page asks for. A refusal is shown to them, and changes nothing."""

from functools import partial

from honor_core.errors import UsageError
from honor_core.sketch.matching import is_repeat
from honor_core.sketch.record import MAX_WORD
from honor_net.errors import NotNowError
from honor_net.status import MAX_CHAT, RoundView
from honor_tui.web.board import MOVE
from honor_tui.web.frames import Frames
from honor_tui.web.game import GameView
from honor_tui.web.items import Items
from honor_tui.web.messages import Chat, Display, Draw, Guess, Message, Press, Skip, Tap
from honor_tui.web.round import own_guesses
from honor_tui.web.screens import screen_of
from honor_tui.web.visit import Visit


def take_input(visit: Visit, frames: Frames, message: Message) -> None:
    if isinstance(message, Display):
        visit.show_on(message)
        return
    visit.attempt(partial(_carry_out, visit, frames, message))
    if visit.game:
        visit.attempt(visit.game.table.touch)
    if not isinstance(message, Draw):
        visit.changed()


def _carry_out(visit: Visit, frames: Frames, message: Message) -> None:
    game = visit.game
    match message:
        case Press(id, value):
            _press(visit, id, value)
        case Chat(text):
            _require_short(text, MAX_CHAT, "A line of chat")
            visit.room.chat(text)
        case Tap(x, y) if game and frames.shows_board:
            game.remark = ""
            game.skip()
            frames.cells.surface.click(x, y)
            game.repaint()
        case Skip() if game:
            game.skip()
        case Draw():
            frames.drawn = message.serial
            # A stroke that outlasts its round needs no refusal.
            if game and _round(game, message.round):
                game.draw(message.mark)
        case Guess(key, text):
            _guess(game, key, text.strip())


def _press(visit: Visit, id: str, value: str) -> None:
    items = Items(visit.look.light)
    screen_of(visit, items)
    if handler := items.handlers.get(id):
        handler(value)
    elif not id.startswith(MOVE):
        # A second press of a move's button may be on its way before the first has been heard.
        raise NotNowError("That can't be done now.")


def _round(game: GameView, key: str) -> RoundView | None:
    view = game.table.status.round
    return view if view and view.key.hex() == key else None


def _guess(game: GameView | None, key: str, text: str) -> None:
    if not (game and (view := _round(game, key))):
        raise NotNowError("That round is over.")
    _require_short(text, MAX_WORD, "A guess")
    if any(is_repeat(text, guess.text, view.language) for guess in own_guesses(view)):
        raise UsageError("You have tried that one.")
    game.table.guess(text)


def _require_short(text: str, limit: int, what: str) -> None:
    if len(text) > limit:
        raise UsageError(f"{what} can have at most {limit} characters.")

"""A round of drawing and guessing, and the picture that is left on show after it."""

from collections.abc import Sequence
from functools import partial

from honor_core.sketch.hints import capitals
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Tool
from honor_core.sketch.record import MAX_WORD, Guess, Verdict
from honor_core.sketch.round import PICK_SECONDS, is_blank
from honor_core.sketch.shapes import outline
from honor_net.status import RoundView, SeatInfo
from honor_net.steps import Drawing
from honor_tui.kit.journal import as_named
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ACCENT, BAD, GOOD, QUIET, STRONG
from honor_tui.sketch import group_wording, wording
from honor_tui.sketch.countdown_painter import WARNING
from honor_tui.sketch.inks import PAINTS
from honor_tui.web.board import MOVE, action_buttons, nudge_button
from honor_tui.web.game import GameView
from honor_tui.web.guesses import feed_items, score_rows
from honor_tui.web.items import Items, Json
from honor_tui.web.menu import end_button
from honor_tui.web.visit import Visit


def _brush(tool: Tool, width: int) -> int:
    """Its side, in pixels."""
    return len({x for x, _ in outline(Mark(tool, ((9, 9),), width=width))})


PAD: Json = {
    "size": (WIDTH, HEIGHT),
    "inks": [(paint.name, paint.colour.light) for paint in PAINTS],
    "brushes": {tool: [_brush(tool, w) for w in (1, 2)] for tool in (Tool.PEN, Tool.ERASER)},
    "longest": MAX_WORD,
    "warning": WARNING,
}
"""What the page needs to know of pictures and guesses. It is sent once."""


def countdown(game: GameView) -> tuple[float, float] | None:
    """The deadline that the guest is to see, on the table's clock, and the whole time allowed."""
    status = game.table.status
    view = status.round if game.in_round else None
    if view and view.deadline is not None:
        return view.deadline, view.seconds
    if view and view.pick_deadline is not None:
        return view.pick_deadline, PICK_SECONDS
    return None if status.deadline is None else (status.deadline, 0)


def own_guesses(view: RoundView) -> Sequence[Guess]:
    if view.guessing_along:
        return view.side_guesses
    mine = (None, view.guesser) if view.guessing else ()
    return [guess for guess in view.guesses if guess.seat in mine]


def round_screen(visit: Visit, game: GameView, items: Items) -> Json:
    status = game.table.status
    view = status.round if game.in_round else None
    parts: Json = {"screen": "round", "title": items.line(game.table.game.title)}
    if view and view.started:
        parts |= _running(game, view, items)
    else:
        if drawing := game.last_drawing:
            parts |= _finished(game, drawing, items)
        if view:
            parts |= _choosing(game, view, items)
        elif status.short_of_players and not game.result:
            parts["cover"] = _kept(*(items.text(line) for line in group_wording.WAITING))
            parts["actions"] = _kept(end_button(visit, items) if status.my_seats else None)
        elif not game.result:
            parts["actions"] = action_buttons(game, items)
    if status.can_nudge and view:
        parts["actions"] = [*parts.get("actions", ()), nudge_button(game, items)]
    return parts | {"feed": feed_items(game, view, items), "scores": score_rows(game, items)}


def _kept(*items: Json | None) -> list[Json]:
    return [item for item in items if item]


def _headline(view: RoundView, seats: Sequence[SeatInfo]) -> Line:
    drawer = seats[view.drawer]
    if view.guessers:
        return group_wording.who_draws(drawer, seats)
    return wording.pairing(drawer, seats[view.guesser], seats)


def _choosing(game: GameView, view: RoundView, items: Items) -> Json:
    table, seats = game.table, game.table.status.seats
    parts: Json = {"title": items.line(_headline(view, seats))}
    if not view.drawing:
        waiting = items.text(f"{seats[view.drawer].name} is choosing a word…")
        # In a game of rounds, the last picture stays until the next begins.
        if view.guessers and game.last_drawing:
            return parts | {"prompt": [waiting]}
        return parts | {"round": None, "prompt": [], "cover": [waiting]}
    offers = [
        items.button(word, partial(table.pick_word, word), f"word {word}", "" if n else "primary")
        for n, word in enumerate(view.offers)
    ]
    typed = view.may_type_word and not view.bot_guesses
    own = items.field("Your own word", table.pick_word, "Draw it", MAX_WORD) if typed else None
    word = items.line([("Pick a word to draw", STRONG)])
    return parts | {"round": {"word": word}, "prompt": [], "cover": offers, "actions": _kept(own)}


def _running(game: GameView, view: RoundView, items: Items) -> Json:
    seats = game.table.status.seats
    word: Line = [("Draw ", QUIET), (view.to_draw, ACCENT)] if view.drawing else _hint(view.hint)
    may_guess = (view.guessing or view.guessing_along) and not _has_got_it(view, seats)
    state = {
        "key": view.key.hex(),
        "word": items.line(word),
        "draws": view.drawing and not view.done,
        "guess": ("Your guess" if view.guessing else "Guess along") if may_guess else "",
    }
    return {
        "title": items.line(_headline(view, seats)),
        "round": state,
        "prompt": _kept(items.text(_prompt(view, seats))),
        "actions": _drawer_buttons(game, view, items)
        if view.drawing
        else _guesser_buttons(game, view, items),
    }


def _hint(hint: str) -> Line:
    """The blanks, and how many there are in each word."""
    words = capitals(hint).split()
    spaced = " \u2003".join("\u202f".join(word) for word in words)
    counts = ", ".join(str(len(word)) for word in words)
    return [(spaced, STRONG), (f" ({counts})", QUIET)] if words else ""


def _has_got_it(view: RoundView, seats: Sequence[SeatInfo]) -> bool:
    along = any(guess.verdict is Verdict.RIGHT for guess in view.side_guesses)
    return along or group_wording.own_points(view, seats) is not None


def _prompt(view: RoundView, seats: Sequence[SeatInfo]) -> Line:
    own, guesser = own_guesses(view), seats[view.guesser].name
    if view.guessing_along and _has_got_it(view, seats):
        return [("You got it!", GOOD), (f" It is up to {guesser} now, so don't tell.", QUIET)]
    if view.guessers and not view.drawing and (part := group_wording.own_part(view, seats)):
        return [(part, GOOD if _has_got_it(view, seats) else QUIET)]
    if own and own[-1].verdict is Verdict.CLOSE:
        return [(f"“{own[-1].text}” is close!", ACCENT)]
    if view.done:
        return [("The picture is finished.", QUIET)]
    if view.guessing_along and not own:
        return [(f"This is {guesser}'s round. Nobody sees your guesses.", QUIET)]
    return ""


def _drawer_buttons(game: GameView, view: RoundView, items: Items) -> list[Json]:
    table = game.table

    def finish() -> None:
        if not view.guessers and is_blank(game.picture.canvas):
            game.toast("Draw some more first: so little ink would count as a right guess.")
        else:
            table.done_drawing()

    if view.done:
        return [items.button("Draw some more", table.resume_drawing)]
    return [items.button("Done", finish, style="primary")]


def _guesser_buttons(game: GameView, view: RoundView, items: Items) -> list[Json]:
    if not view.guessing or view.guesser in view.out or _has_got_it(view, game.table.status.seats):
        return []
    if view.guessers:
        ask = ("Pass on this one?", "The round stops waiting for you. You may still guess.")
        return [items.button("Pass", game.table.give_up, ask=ask)]
    return [items.button("Give up", game.table.give_up, ask=("Give up?", "It loses the round."))]


def _finished(game: GameView, drawing: Drawing, items: Items) -> Json:
    seats, record = as_named(game.table.status.seats, drawing.names), drawing.record
    drawer, guesser, over = seats[drawing.drawer], seats[drawing.guesser], game.played_back >= 1
    if drawing.result:
        title = group_wording.who_draws(drawer, seats, over=over)
        told, won = group_wording.outcome(drawing, seats), bool(drawing.result.times)
    else:
        title = wording.pairing(drawer, guesser, seats, past=over)
        told, won = wording.outcome(record, group_wording.called(guesser, seats)), record.won
    word: Line = [("It was ", QUIET), (record.word, ACCENT)] if over else ""
    go_on = items.button("Go on", game.skip, f"{MOVE}on", "primary") if game.result else None
    return {
        "title": items.line(title),
        "round": {"word": items.line(word)},
        "prompt": _kept(items.text([(told, GOOD if won else BAD)]) if over else None),
        "actions": _kept(go_on),
    }

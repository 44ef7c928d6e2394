"""Says whose turn it is and what they can do, when the board has nothing better to say."""

from honor_core._moved import keep_old_names
from honor_core.game import GroupSketch, Over, Sketch
from honor_net.status import NUDGE_GRACE, Presence, SeatInfo, Status
from honor_net.steps import Step
from honor_tui.kit.journal import badge, portrait
from honor_tui.kit.lines import Line, Span
from honor_tui.kit.palette import ACCENT, PLAIN, QUIET, STRONG
from honor_tui.table.step_player import StepPlayer

NUDGED = f"Nudged. With no answer in {NUDGE_GRACE:.0f} s, a bot steps in."
_ABSENCES = {
    Presence.RECONNECTING: " is reconnecting. A bot steps in if they stay away.",
    Presence.AWAY: " is away, so a bot plays for them.",
    Presence.IDLE: " is idle, so a bot plays for them.",
    Presence.EXPELLED: " was caught cheating, so a bot has the seat.",
    Presence.REMOVED: " was removed by the host, so a bot has the seat.",
}
_ABSENCES_WITH_NO_BOT = {
    Presence.RECONNECTING: " is reconnecting.",
    Presence.AWAY: " is away.",
    Presence.EXPELLED: " was caught cheating.",
    Presence.REMOVED: " was removed by the host.",
}


def in_turn(step_player: StepPlayer) -> SeatInfo:
    scene = step_player.board.scene
    match scene.need:
        case Over(seat) | Sketch(seat) | GroupSketch(seat):
            return scene.seats[seat]
        case need:
            return scene.seats[need.seat]


def lap(step: Step) -> str:
    """For a game that goes in laps, how far it has come."""
    view, need = step.view(None), step.need
    if not (isinstance(need, GroupSketch) and hasattr(view, "laps")):
        return ""
    return f"Lap {view.lap}/{view.laps}  Round {need.drawer + 1}/{len(step.names)}   "


def headline(step_player: StepPlayer) -> list[Span]:
    scene, seat = step_player.board.scene, in_turn(step_player)
    turn = (f"Turn {scene.turn}   " if scene.turn else "", QUIET)
    if step_player.looking is not None:
        return [turn, ("Looking back", STRONG)]
    if end := step_player.step.early_end:
        return [turn, (f"Ended by {end.by}", STRONG)]
    if isinstance(scene.need, Over):
        return [turn, portrait(seat), (" wins", STRONG)]
    if seat.mine:
        return [turn, ("Your move, ", STRONG), badge(seat)]
    return [turn, portrait(seat), (" to play", PLAIN)]


def absence(step_player: StepPlayer) -> Line:
    """If whoever is in turn is not here, what happens meanwhile."""
    seat, need = in_turn(step_player), step_player.board.scene.need
    absences = _ABSENCES_WITH_NO_BOT if isinstance(need, GroupSketch) else _ABSENCES
    return [badge(seat), absences[seat.presence]] if seat.presence in absences else ""


def board_prompt(step_player: StepPlayer) -> tuple[Line, Line]:
    forced = step_player.countdown and step_player.countdown.forced
    return forced.prompt if forced else step_player.board.prompt()


def prompt(step_player: StepPlayer, status: Status) -> tuple[Line, Line]:
    board, seat = step_player.board, in_turn(step_player)
    enter = ("Enter", ACCENT)
    if step_player.looking is not None:
        waiting = " It is your move." if status.my_move else ""
        lines = step_player.history.recent(step_player.looking + 1) or ["The game begins."]
        return lines[-1], [enter, f": back to the live game.{waiting}"]
    if end := step_player.step.early_end:
        return str(end), [enter, ": see the results."]
    if step_player.finished:
        over = isinstance(board.scene.need, Over)
        return [badge(seat), " has won."] if over else "The guide is over.", [
            enter,
            ": see the results.",
        ]
    if board.scene.covered is not None:
        showing: list[str | Span] = [enter, f": show {seat.name}'s hand"]
        if step_player.uncovering_goes_on:
            showing += [" and begin.   ", ("V", ACCENT), ": only show it"]
        return ["Pass the keyboard to ", badge(seat), ". Everyone else, look away."], [
            *showing,
            ".",
        ]
    first, second = board_prompt(step_player)
    if not board.offer:
        if absent := absence(step_player):
            second = absent
        elif status.rolling:
            second = [("Rolling with the other machines…", QUIET)]
        elif status.can_nudge and not second:
            second = [("N", ACCENT), (f": nudge {seat.name}.", QUIET)]
        first = first or ([] if seat.mine else [badge(seat), " is playing."])
    return first, board.remark or second


keep_old_names(__name__)

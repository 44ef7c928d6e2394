"""The two lines under the board: how things stand, and what Enter will do."""

from honor_core.game import Event, Seat
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.actions import PASS, Action, Ask, Move, Place
from honor_core.sticky_pit.board import DIAMOND_NAMES, PAWNS, ROADS, STEPS
from honor_core.sticky_pit.choices import helpful_rolls, in_the_way
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import Phase, View
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import Line, Span, spans, width_of
from honor_tui.kit.palette import ACCENT, BAD, GOOD, PLAIN, QUIET, STRONG
from honor_tui.kit.scene import Scene
from honor_tui.sticky_pit.overlays import percent
from honor_tui.sticky_pit.picker import Picker, origin_of, target_of
from honor_tui.sticky_pit.recap import what_mattered
from honor_tui.sticky_pit.seats import arrived
from honor_tui.sticky_pit.targets import BANDS, band_of

ENTER = ("Enter: ", ACCENT)
PICKED = ("Picked: ", ACCENT)
_WIDTH = 78


def for_roll(
    view: View, touch: bool = False, scene: Scene[View] | None = None
) -> tuple[Line, Line]:
    how, deed = _roll_text(view)
    first = _with_news(scene, how, "") if scene and view.phase is Phase.ROLL else how
    return first, "" if touch else [ENTER, deed]


def _with_news(scene: Scene[View], full: Line, brief: Line) -> Line:
    """What mattered since the person's last go, and then as much as fits of how things stand."""
    news = what_mattered(scene, scene.view.seat, _WIDTH - width_of(brief))
    return [*news, *spans(full if width_of(news) + width_of(full) <= _WIDTH else brief)]


def _roll_text(view: View) -> tuple[str, str]:
    if view.phase is Phase.OPENING:
        return "The highest number goes first.", "roll for who starts."
    if view.phase is Phase.TRAFFIC:
        how = "Now the traffic: even drives the bus, odd the car. Small dice show where."
        return how, "roll for traffic."
    return _goal_text(view, view.seat), "roll the die."


def _goal_text(view: View, seat: Seat) -> str:
    if (claim := view.claims[seat]) is None:
        return "Cross the road and land in a diamond marked ★ open, to claim it."
    goal = f"the {DIAMOND_NAMES[claim]} {view.goal}"
    return f"Get your pawns into {goal}, marked ★. {arrived(view, seat)} of {PAWNS} are there."


def would_have_helped(view: View) -> str:
    if not (rolls := [str(roll) for roll in helpful_rolls(view)]):
        return "No roll would have helped."
    listed = " or ".join(filter(None, (", ".join(rolls[:-1]), rolls[-1])))
    return f"A {listed} would have helped."


def for_choice(scene: Scene[View], picker: Picker, touch: bool = False) -> tuple[Line, Line]:
    action = picker.current
    advised = picker.advises and action == picker.suggestion and len(picker.options) > 1
    return _with_news(scene, *_situation(scene.view, picker, touch)), [
        PICKED if touch else ENTER,
        *name_action(scene, action),
        (" (suggested)." if advised else ".", QUIET),
        *_outcome(scene.view, action),
    ]


def name_action(scene: Scene[View], action: Action) -> list[Span]:
    match action:
        case Move(origin, target):
            return [(f"{origin} to {target}", STRONG)]
        case Place(target):
            return [(f"put it on {target}", STRONG)]
        case Ask(drawer):
            return [("ask ", STRONG), badge(scene.seats[drawer]), (" to draw", STRONG)]
    return [("pass", STRONG)]


def _situation(view: View, picker: Picker, touch: bool) -> tuple[Line, Line]:
    """In full, and in brief."""
    if view.phase is Phase.ASK:
        attempt = f"(try {len(view.tried[view.seat]) + 1} of {ev.TRIES})"
        full = f"You have a pawn in the pit. Guess a drawing to free it {attempt}."
        return full, f"Guess a drawing to get out {attempt}."
    if view.phase is Phase.PLACE:
        return ("Your pawn is free! Pick a marked square for it.",) * 2
    rolled, pawns = f"You rolled {view.roll}.", {origin_of(o) for o in picker.options} - {None}
    if not pawns:
        return (f"{rolled} No pawn can move that far.",) * 2
    if pawns.issubset(in_the_way(view)) and PASS not in picker.options:
        full = f"{rolled} You are blocking a rival's corner, and must move off it."
        worst = _riskiest(view, picker)
        return [full, *worst], [f"{rolled} You must leave a rival's corner.", *worst]
    pick = "Tap a pawn, then a square." if touch else "Tab picks a pawn, arrows a square."
    how = pick if len(pawns) > 1 else "Only one pawn can move."
    also, worst = " You may also pass." * (PASS in picker.options), _riskiest(view, picker)
    return [f"{rolled} {how}", *worst, also], [rolled, *worst, also]


def _riskiest(view: View, picker: Picker) -> list[Span]:
    """The worst of the marked squares, when its band of risk does not single it out."""
    chances = hit_chances(view, view.seat)
    targets = (target_of(option) for option in picker.numbered)
    risks = {square: chances.get(square, 0) for square in targets if square is not None}
    most = max(risks.values(), default=0)
    alike = [square for square, risk in risks.items() if band_of(risk) is band_of(most)]
    worst = [str(square) for square in alike if risks[square] == most]
    if band_of(most) is BANDS[0] or len(worst) == len(alike):
        return []
    return [(" ", PLAIN), (f"Riskiest: {', '.join(worst)}.", BAD._replace(reverse=True))]


def _outcome(view: View, action: Action) -> list[Span]:
    """What a move would gain or lose, and what it risks."""
    if action == PASS and view.roll not in helpful_rolls(view):
        return [(f" {would_have_helped(view)}", PLAIN)]
    if not isinstance(action, Move):
        return []
    kinds = set(map(type, GAME.apply(view, action)[1]))
    told: list[Span] = []
    if ev.Won in kinds:
        return [(" It wins the game!", GOOD)]
    if ev.Claimed in kinds:
        told.append((" Claims that diamond.", GOOD))
    elif ev.ClaimLapsed in kinds:
        told.append((" Gives up your claim.", BAD))
    elif (claim := view.claims[view.seat]) is not None:
        steps = STEPS[view.goal][claim]
        gain = steps[action.origin] - steps[action.target]
        if gain and not steps[action.target]:
            told.append((" Reaches your goal.", GOOD))
        elif gain:
            way = "nearer" if gain > 0 else "further off"
            told.append((f" {abs(gain)} step{'s' * (abs(gain) > 1)} {way}.", PLAIN))
    if action.target in ROADS:
        chance = hit_chances(view, view.seat)[action.target]
        told.append(
            (f" Road: {percent(chance)} risk.", PLAIN if band_of(chance) is BANDS[0] else BAD)
        )
    return told


def for_watcher(scene: Scene[View], news: Event | None) -> tuple[Line, Line]:
    """What the seat in turn is doing, and the last thing to have happened."""
    view = scene.view
    doing = {
        Phase.OPENING: "rolls for who starts.",
        Phase.ROLL: "is about to roll.",
        Phase.MOVE: f"rolled {view.roll}.",
        Phase.TRAFFIC: "rolls for traffic.",
        Phase.ASK: "is stuck in the pit, and picks someone to draw.",
        Phase.SKETCH: "must guess a drawing to get out of the pit.",
        Phase.PLACE: "climbs out of the pit.",
        Phase.OVER: "has all four pawns across, and wins!",
    }
    told = news and GAME.describe(news, [info.name for info in scene.seats])
    ink = BAD if isinstance(news, ev.Crashed | ev.PawnHit) else QUIET
    return [badge(scene.seats[view.seat]), f" {doing[view.phase]}"], [(str(told or ""), ink)]

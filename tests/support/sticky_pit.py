"""Small Sticky Pit positions, and whole games between bots."""

from honor_core.chance import Stream
from honor_core.game import Choice, Over, Roll, Setup, SketchResult, Transition
from honor_core.house_rules import settle
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.board import Goal, square
from honor_core.sticky_pit.choices import drawers
from honor_core.sticky_pit.state import Phase, State
from honor_core.sticky_pit.traffic import Traffic

NAMES = ("Fox", "Hen", "Ox", "Io")
WON, LOST = SketchResult(True, "cat"), SketchResult(False, "kite")


def new_game(colours=(9, 0, 0, 0), **rules):
    return GAME.start(Setup(settle(GAME.house_rules, rules), colours))


def position(
    pawns=None,
    *,
    claims=None,
    bus="H5",
    car="D8",
    seat=0,
    phase=Phase.ROLL,
    goal="corner",
    free=False,
):
    """The start of a turn. `pawns` is like {0: "A1 B1 C3 pit"}; other seats are at home."""
    placed = list(State().pawns)
    for owner, names in (pawns or {}).items():
        placed[owner] = tuple(None if name == "pit" else square(name) for name in names.split())
    state = State(
        goal=Goal(goal),
        free_passing=free,
        phase=phase,
        seat=seat,
        turn=1,
        pawns=tuple(placed),
        traffic=Traffic(square(bus), square(car)),
        claims=tuple((claims or {}).get(each) for each in range(4)),
    )
    assert_sound(state)
    if phase is Phase.ROLL and state.in_pit(seat):
        return state._replace(phase=Phase.ASK, options=drawers(state))
    return state


def assert_sound(state):
    assert [len(pawns) for pawns in state.pawns] == [4, 4, 4, 4]
    things = [*state.traffic, *(pawn for seat in range(4) for pawn in state.on_board(seat))]
    assert len(set(things)) == len(things), "two things share a square"


def play(state, *answers):
    """The state after these answers, with choices in notation, and all of their events."""
    events = []
    for answer in answers:
        state, more = GAME.apply(state, GAME.parse(answer) if isinstance(answer, str) else answer)
        events += more
    return state, events


def after(state, *answers):
    return play(state, *answers)[0]


def options(state):
    return {str(option) for option in GAME.need(state).options}


def transitions(state, bots, seed, limit=4000):
    """A game between bots, given as levels or objects, until it ends or has `limit` answers."""
    chance = Stream(seed)
    bots = [GAME.bot(bot) if isinstance(bot, str) else bot for bot in bots]
    for _ in range(limit):
        need = GAME.need(state)
        if isinstance(need, Over):
            return
        if isinstance(need, Choice):
            answer = bots[need.seat].choose(GAME.view(state, need.seat), need.options, chance)
        elif isinstance(need, Roll):
            answer = chance.roll(need.sides)
        else:
            answer = WON if chance.below(5) < 3 else LOST
        state, events = GAME.apply(state, answer)
        yield Transition(need, answer, state, events)

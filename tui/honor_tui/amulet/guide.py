"""The guided first game: a short track, and a seed that brings up each rule in turn."""

from collections.abc import Callable

from honor_core.amulet.cards import Card
from honor_core.amulet.events import Stopped
from honor_core.amulet.state import Phase, View
from honor_tui.kit.guide import Guide, Lesson, Moment


def _asked(phase: Phase, also: Callable[[View], bool] = lambda _: True) -> Callable[[Moment], bool]:
    """The learner is about to be asked for something in this phase."""

    def fits(moment: Moment) -> bool:
        view: View = moment.scene.view
        return moment.offer is not None and view.phase is phase and also(view)

    return fits


def _halted(moment: Moment) -> bool:
    view: View = moment.scene.view
    stops = (event for event in moment.events if isinstance(event, Stopped))
    unarmed = view.obstacle not in view.hand and Card.AMULET not in view.hand
    return unarmed and any(stop.seat == view.seat and stop.lost for stop in stops)


def _only_an_amulet_passes(view: View) -> bool:
    return view.obstacle not in view.hand


GUIDE = Guide(
    seats=("you", "easy"),
    seed=1348,
    rules={"length": 28},
    lessons=(
        Lesson(
            "The race",
            "Get your piece from START to FINISH, and play an Amulet card there to win. Your "
            "three cards are at the bottom left. Nobody else can see them.",
            _asked(Phase.OPENING),
        ),
        Lesson(
            "Spin and walk",
            "On your turn, spin and walk that many spaces. The line down here always says what "
            "Enter will do, so you can't get stuck.",
            _asked(Phase.SPIN),
        ),
        Lesson(
            "An obstacle",
            "Six obstacles bar the road, and each has a card that gets you past. You hold this "
            "one's, so it is played for you, and you walk on.",
            _asked(Phase.PASS, lambda view: view.obstacle in view.hand),
        ),
        Lesson(
            "Three cards",
            "A card that you have played is replaced at the end of your turn. Each card "
            "tells you where on the track it will be of use.",
            _asked(Phase.REFILL),
        ),
        Lesson(
            "Blocked",
            "You have no card for this obstacle, so you stop, and the rest of your spin is "
            "lost. Each turn here, you draw a card and hope.",
            _halted,
        ),
        Lesson(
            "One too many",
            "No luck, and a hand holds only three. Pick a card to let go with ← and →. One "
            "marked 'past' is no loss: its obstacle is behind you.",
            _asked(Phase.DISCARD, lambda view: Card.AMULET not in view.hand),
        ),
        Lesson(
            "Spend it, or keep it?",
            "An Amulet passes any obstacle, but you need one to win. Press A to spend it and "
            "hurry on, or S to stop and keep it. H gives a hint, with the reason.",
            _asked(Phase.PASS, _only_an_amulet_passes),
        ),
        Lesson(
            "FINISH",
            "You made it, and you have an Amulet. Without one, you would wait here and draw a "
            "card each turn until one came. Yours is played for you.",
            _asked(Phase.WIN),
        ),
    ),
    farewell="That is the whole game. The full track is twice as long, and seats four.",
)

"""What a puzzle's page says, before and after the answer."""

from collections.abc import Sequence

from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.puzzles.puzzle import Puzzle
from honor_core.sticky_pit.puzzles.reasons import reasons, spoken
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ACCENT, BAD, GOOD, PLAIN, QUIET, STRONG

TASK: tuple[Line, ...] = (
    "One move is clearly best.",
    [("The obvious one is not.", QUIET)],
    "",
    [("?", ACCENT), (" has the rules.", QUIET)],
)
ABOUT = (
    "Puzzles",
    "Each is a position from a game between bots. Every legal move was played out 2,000 times, "
    "and one won at least five more games in a hundred than any other. You have one try. "
    "Afterwards, move the cursor to see how each move compares.",
)
_NO_ONE_THING = "No one thing explains the gap. It shows when both moves are played out."


def task(puzzle: Puzzle) -> Line:
    rolled = f"You rolled {puzzle.state.roll}. "
    return [rolled, ("Find the best move.", STRONG), " Tab picks a pawn, arrows a square."]


def ranking(puzzle: Puzzle, played: Action) -> tuple[Line, ...]:
    """The best move and the one played, and then the rest from better to worse."""
    ranked = sorted(puzzle.chances, key=lambda action: -puzzle.chances[action])
    lines: list[Line] = []
    for action in dict.fromkeys((puzzle.best, played, *ranked)):
        ink = GOOD if action == puzzle.best else BAD if action == played else QUIET
        mark = " you" if action == played else " best" if action == puzzle.best else ""
        lines.append([(f"{spoken(action):8} {puzzle.chances[action]:3}%{mark}", ink)])
    return tuple(lines)


def compare(
    puzzle: Puzzle, played: Action, pointed: Action, names: Sequence[str]
) -> tuple[Line, list[str]]:
    """A verdict, and the reasons for the best move against the one at the cursor or played."""
    best, chances = puzzle.best, puzzle.chances
    other = next(each for each in (pointed, played, puzzle.obvious) if each != best)
    why = reasons(puzzle.state, best, other, names)
    texts = [reason.text for reason in why] or [_NO_ONE_THING]
    if not why and pointed == best:
        texts = [reason.text for reason in reasons(puzzle.state, best, puzzle.obvious, names)]
    wins = f"{spoken(best)} wins {chances[best]}% of games"
    if pointed != best:
        lead = f"{spoken(other)} wins {chances[other]}% of games."
        verdict: Line = [(lead[0].upper() + lead[1:], STRONG), f" The best is {spoken(best)}"]
        return [*verdict, f", with {chances[best]}%."], texts
    if played == best:
        obvious = spoken(other).removeprefix("a ")
        rest = f" {wins}, and the obvious {obvious} only {chances[other]}%."
        return [("✓ Right!", GOOD), (rest, PLAIN)], texts
    rest = f" {wins}, and {spoken(played)} only {chances[played]}%."
    return [("✗ Not the best.", BAD), (rest, PLAIN)], texts

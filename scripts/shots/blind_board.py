"""Pictures of ten Sticky Pit positions, for a reader who knows only the rules, and their key.

Each comes from the next seed, with the person in the next seat. A bot plays for them until the
first choice, from a set turn on, at which all three questions have an answer. The real program then
resumes that game on a pty at 80x24, once in true colour and once under NO_COLOR.
"""

import argparse
import asyncio
import os
import tempfile
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from harness.window import HONOR, MODERN, Window
from honor_core.registry import GAMES
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Move
from honor_core.sticky_pit.board import CORNERS, SEATS, Square
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import Phase, View
from honor_net import opening
from honor_net.plan import Pilot, Plan
from honor_net.status import Player
from honor_net.steps import Step
from honor_tui.kit.scene import Offer
from honor_tui.settings import store_settings
from honor_tui.sticky_pit.targets import BANDS, band_of
from scripts.shots.camera import photograph

POSITIONS = 10
TERMINALS = {"colour": MODERN, "mono": {**MODERN, "NO_COLOR": "1"}}
QUESTIONS = """\
# Ten positions of a board game

Each picture is a terminal's screen, and you are the person playing at it.

## The rules

Four players each have four pawns on a board of 8 by 8 squares. Two roads cross in the middle, and a
bus and a car drive on them. Each player races to get all four pawns into their goal, which is the
four outermost squares of one corner of the board. On your turn you roll a die, choose a pawn, and
move it exactly that far in a straight line, to one of its targets. The traffic moves after every
turn, and a pawn that it hits is taken off the board.

In each picture you have rolled and chosen a pawn, and have yet to choose among its targets.

## The questions

1. Where are your four pawns?
2. Where is your goal?
3. Which of the chosen pawn's targets is the most dangerous, that is, the likeliest to be hit?

Name a square by its column, A to H from the left, and its row, 1 to 8 from the bottom: A1 is the
bottom left square. Give four squares, four squares and one square, on one line for each picture:

    01: pawns A1 B2 C3 D4; goal A1 A2 B1 B2; most dangerous A1
"""


def target_risks(step: Step) -> dict[Square, float]:
    """The chance of a hit on each target of the pawn that the cursor starts on."""
    view: View = step.view(None)
    offer = Offer.of(step)
    if view.phase is not Phase.MOVE or not offer or not isinstance(offer.suggestion, Move):
        return {}
    chances, pawn = hit_chances(view, view.seat), offer.suggestion.origin
    moves = [move for move in view.options if isinstance(move, Move) and move.origin == pawn]
    return {move.target: chances.get(move.target, 0) for move in moves}


def suits(step: Step, seat: int, turn: int) -> bool:
    """The seat has a goal, and its pawn has several targets, of which at least one is risky."""
    view: View = step.view(None)
    if view.seat != seat or view.turn < turn or view.claims[seat] is None:
        return False
    risks = target_risks(step).values()
    return len(risks) > 1 and band_of(max(risks)) is not BANDS[0]


async def play_to_a_choice(seed: int, seat: int, turn: int) -> Step | None:
    """Leave a saved game at the first position that suits, if there is one."""
    kinds = ["easy", "medium", "hard"]
    kinds.insert(seat, "you")
    plan = Plan(GAME, tuple(kinds), (Player("Fox"),), seed=seed)
    table = await opening.play(plan, Pilot("medium", pace=0.001))
    table.subscribe(lambda _: table.hold(suits(table.steps[-1], seat, turn)))
    await table.until(lambda _: table.steps[-1].over or suits(table.steps[-1], seat, turn))
    await table.close()
    return None if table.steps[-1].over else table.steps[-1]


def answers(step: Step) -> str:
    def named(squares: Iterable[Square]) -> str:
        return " ".join(sorted(map(str, squares)))

    view: View = step.view(None)
    risks, claim = target_risks(step), view.claims[view.seat]
    assert claim is not None
    worst = " or ".join(str(s) for s, chance in risks.items() if chance == max(risks.values()))
    every = ", ".join(f"{square} {chance:.0%}" for square, chance in risks.items())
    return (
        f"pawns {named(view.on_board(view.seat))}; goal {named(CORNERS[claim])}; "
        f"most dangerous {worst}    (seat {view.seat}, turn {view.turn}; {every})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, help="the folder to show the reader")
    parser.add_argument("key", type=Path, help="the file of answers")
    parser.add_argument("--seed", type=int, default=1, help="the first game's seed")
    arguments = parser.parse_args()
    for folder in (arguments.pictures, arguments.key.parent):
        folder.mkdir(parents=True, exist_ok=True)
    key: list[str] = []
    for seed in count(arguments.seed):
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(HONOR_HOME=home, HONOR_NEARBY="off")
            store_settings(name="Fox", offered=list(GAMES))
            seat, number = len(key) % len(SEATS), f"{len(key) + 1:02}"
            if (step := asyncio.run(play_to_a_choice(seed, seat, 8 + 4 * len(key)))) is None:
                continue
            for name, env in TERMINALS.items():
                with Window([*HONOR, "resume"], env) as window:
                    window.see(rf"Turn {step.turn}\b[\s\S]*Enter: \w\d to")
                    photograph(window, arguments.pictures / f"{name}-{number}.png")
        key.append(f"    {number}: {answers(step)}")
        if len(key) == POSITIONS:
            break
    (arguments.pictures / "QUESTIONS.md").write_text(QUESTIONS, encoding="utf-8")
    heading = "# Key\n\nIt is the same for both sets of pictures.\n"
    arguments.key.write_text("\n".join([heading, *key, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()

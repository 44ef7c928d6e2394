"""The log on the screen has one line a turn."""

from types import SimpleNamespace

import pytest

from honor_core.amulet import GAME as AMULET
from honor_core.sticky_pit import GAME as STICKY_PIT
from honor_net import opening
from honor_net.plan import Pilot, Plan
from honor_net.status import Player
from honor_tui.kit.lines import text_of
from honor_tui.kit.scene import Scene
from honor_tui.table.history import History
from tests.support import amulet, sticky_pit
from tests.support.sticky_pit import NAMES

TURNS = 12


async def some_turns_of(game):
    plan = Plan(game, ("you", "easy", "easy", "easy"), (Player("Fox"),), seed=1)
    table = await opening.play(plan, Pilot("easy", pace=0))
    await table.until(lambda _: table.steps[-1].turn > TURNS)
    await table.close()
    count = next(n for n, step in enumerate(table.steps, 1) if step.turn > TURNS)
    return table, count


@pytest.mark.parametrize("game", [AMULET, STICKY_PIT], ids=lambda game: type(game).__name__)
async def test_each_turn_has_one_line_which_grows_and_can_be_taken_back(game):
    table, count = await some_turns_of(game)
    context = SimpleNamespace(table=table, notices=[], talk=[])
    history, seen = History(context, 0), []
    for told in range(1, count + 1):
        history.tell(told)
        seen.append(history.recent())
    turns = [turn for turn, _ in history.whole() if turn]
    assert turns == list(range(1, TURNS + 1))
    for told in range(count, 0, -1):
        assert history.recent(told) == seen[told - 1], "looking back"
    for told in range(count, 0, -1):
        history.tell(told)
        assert history.recent() == seen[told - 1], "after a rewind"


async def test_a_scene_remembers_a_turn_of_every_seat():
    table, count = await some_turns_of(STICKY_PIT)
    step = table.steps[count - 1]
    scene = Scene.of(step, 0, table.status.seats, {}, steps=table.steps)
    first = next(n for n, each in enumerate(table.steps) if each.turn == TURNS - 3)
    assert scene.recent == tuple(
        e for each in table.steps[first + 1 : count] for e in each.events(0)
    )


@pytest.mark.parametrize(
    ("pawns", "answers", "line"),
    [
        ({}, (3,), "Fox rolled 3."),
        ({}, (1, "B2-C3"), "Fox B2→C3."),
        ({}, (1, "B2-C3", 2), "Fox B2→C3, bus to F5."),
        ({}, (1, "pass", 1), "Fox passed, car to D7."),
        ({}, (4, "B2-F6", 2), "Fox B2→F6, claimed the north-east, bus to F5."),
        ({1: "D7 G1 G2 H1"}, (1, "B2-C3", 1), "Fox B2→C3, car hit Hen on D7."),
        ({0: "pit A1 B1 A2"}, ("ask 1", sticky_pit.LOST), "Fox missed Hen's 'kite' (1 of 3)."),
        (
            {0: "pit A1 B1 A2"},
            ("ask 1", sticky_pit.WON, "place C3"),
            "Fox guessed Hen's 'cat', out to C3.",
        ),
    ],
)
def test_a_turn_of_sticky_pit_in_a_line(pawns, answers, line):
    _, events = sticky_pit.play(sticky_pit.position(pawns, free=True), *answers)
    assert STICKY_PIT.summarise(events, NAMES) == line


def test_a_turn_of_amulet_in_a_line_names_no_card_that_a_rival_drew():
    match = amulet.position(22, "owl jenner jenner").spin(4).choose("play owl").draw("brutus")
    events = [event for transition in match.transitions for event in transition.events]

    def line(reader):
        return text_of(AMULET.summarise([AMULET.mask(event, reader) for event in events], NAMES))

    assert line(0) == "Fox spun 4, played Owl, to 26, drew Brutus."
    assert line(1) == "Fox spun 4, played Owl, to 26."

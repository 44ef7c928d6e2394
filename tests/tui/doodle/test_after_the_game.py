"""The podium, the gallery's captions, the replay and the list of past games."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from honor_core.game import GroupResult, Skip
from honor_net import opening
from honor_net.plan import Pilot
from honor_tui.kit.lines import width_of
from honor_tui.kit.look import Look
from honor_tui.kit.surface import Surface
from honor_tui.sketch.captions import full_caption, short_caption, tick_of
from honor_tui.sketch.svg import as_svg
from honor_tui.start import OpenTable
from honor_tui.table.podium import PODIUM_ROWS, paint_podium
from tests.support.app import plan_for, running
from tests.support.sketching import drawing_of, seats_named

NAMES = ("Fox", "Hen", "Bartholomew the3", "漢字の名前", "Owl", "Ox")


async def finished(bots):
    plan = plan_for("doodle", "you" + ",hard" * bots, rules={"laps": 1})
    table = await opening.play(plan, Pilot("hard", 0))
    await table.until(lambda status: status.phase == "over")
    return table


def podium(scores):
    surface = Surface(80, PODIUM_ROWS)
    seats = seats_named(*(f"P{seat}" for seat in range(len(scores))))
    paint_podium(surface, seats, scores, Look())
    return surface.text()


def round_with(*seats, **more):
    times = tuple((seat, 8000 + 1000 * place) for place, seat in enumerate(seats))
    return replace(drawing_of("crate", []), result=GroupResult("crate", times, **more))


def test_those_who_tie_share_a_step_and_the_next_place_is_skipped():
    shown = podium([300, 500, 500, 100])
    assert re.search(r"P1  . P2", shown) and "1st  500 points" in shown
    assert "2nd" not in shown and "3rd  300 points" in shown
    assert "P0" in shown and "P3" not in shown


def test_a_step_counts_those_whose_names_do_not_fit():
    shown = podium([0] * 24)
    assert len(re.findall(r"P\d", shown)) + int(re.search(r"and (\d+) more", shown)[1]) == 24


async def test_24_are_ranked_under_the_podium_and_enter_leads_to_the_gallery_and_on():
    async with running(OpenTable(lambda _: finished(23)), ascii=True) as person:
        await person.reach("ResultsPage")
        status = person.table.status
        for seat, score in zip(status.seats, status.scores, strict=True):
            level = "" if seat.mine else r"(\.h|\.hard| \(hard\))"
            assert re.search(rf"{seat.name}{level} +{score}\b", person.text), person.text
        assert f"1st  {max(status.scores)} points" in person.text
        await person.press("enter")
        await person.see("Picture 1 of 24")
        await person.press("escape")
        await person.see("> Rematch")


async def test_a_past_game_is_listed_with_its_points_and_replays_to_its_winner():
    table = await finished(2)
    table.name_opponents()
    scores, names = table.status.scores, table.status.names
    first = next(step.drawing for step in table.steps if step.drawing)
    await table.close()
    winner = names[scores.index(max(scores))]
    async with running() as person:
        await person.press("g")
        await person.see(f"{winner} won with {max(scores)} points")
        await person.press("enter")
        await person.reach("ReplayScreen")
        await person.press("down")
        await person.see(full_caption(first, names))
        await person.press("end")
        await person.see(f"{winner}{'' if winner == 'Fox' else ' (hard)'} won.")
        assert "Kraken·h" in person.text


@pytest.mark.parametrize(
    ("drawing", "caption"),
    [
        (round_with(), "Nobody got it"),
        (round_with(skipped=Skip.BLANK), "Nothing was drawn in time"),
        (round_with(4, 1, accepted=(1,)), "Owl got it in 8 s, Hen in 9 s (accepted)"),
        (
            round_with(1, 4, 5, 2, 3, accepted=(3,)),
            "Hen got it in 8 s, Owl in 9 s, Ox in 10 s, and 2 more (1 accepted)",
        ),
    ],
)
def test_a_caption_says_who_got_it_on_the_screen_and_in_the_svg(drawing, caption):
    assert full_caption(drawing, NAMES) == caption
    assert (tick_of(drawing)[0] == "✓") == bool(drawing.result.times)
    texts = list(ElementTree.fromstring(as_svg([drawing], NAMES)).itertext())
    assert {"crate", "Drawn by Fox.", f"{caption}."} <= set(texts)


@pytest.mark.parametrize(
    ("seats", "caption"),
    [
        ((1,), "Hen got it in 8 s"),
        ((1, 2, 3), "Hen in 8 s, and 2 more"),
        ((3, 1, 2), "漢字の名前 in 8 s, 2 more"),
        ((2, 1, 3), "Bartholomew th… and 2 more"),
    ],
)
def test_a_short_caption_keeps_the_first_name_and_the_count(seats, caption):
    assert short_caption(round_with(*seats), NAMES, 26) == caption
    assert all(width_of(short_caption(round_with(*seats), NAMES, n)) <= n for n in range(1, 60))

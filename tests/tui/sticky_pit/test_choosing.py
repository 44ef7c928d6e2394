"""A person's go at Sticky Pit, through the real table screen."""

import re

import pytest

from honor_core.sticky_pit.board import ROADS, square
from honor_core.sticky_pit.choices import placings
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import Phase
from tests.support.sticky_pit import position
from tests.support.sticky_pit_board import (
    click_on,
    go,
    go_by_click,
    layout_of,
    place_of,
    shown_on,
    state_of,
    table_at,
)

ONE_FROM_HOME = position({0: "G8 H8 H7 C3", 2: "F8 F7 F6 G6"}, claims={0: 2})


def pawns(person, seat=0):
    return {str(pawn) for pawn in state_of(person).on_board(seat)}


async def test_enter_names_the_suggestion_and_then_takes_it():
    async with table_at(ONE_FROM_HOME, 4) as p:
        await go(p, "enter")
        assert "Enter: C3 to G7 (suggested). It wins the game!" in p.text
        await go(p, "enter")
        assert state_of(p).winner == 0


async def test_tab_shows_every_legal_square_a_pawn_at_a_time_and_no_other():
    async with table_at(position({0: "A1 B1 A2 C3"}), 3) as person:
        await go(person, "enter")
        moves, seen = state_of(person).options, set()
        names = [f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 9)]
        for _ in range(4):
            pawn = re.search(r"Enter: (\w\d) to", person.text)[1]
            marked = {n for n in names if set(shown_on(person, n)) & set("(!12345678")}
            assert marked == {str(move.target) for move in moves if str(move.origin) == pawn}
            seen |= marked
            await person.press("tab")
        assert seen == {str(move.target) for move in moves}


async def test_keys_pick_a_pawn_and_then_its_square():
    async with table_at(position(), 4) as person:
        await go(person, "enter")
        for _ in range(4):
            if "Enter: A1 to" not in person.text:
                await person.press("tab")
        await person.press("1")
        assert "Enter: A1 to A5" in person.text
        await person.press("right")
        assert "Enter: A1 to E5" in person.text
        await person.press("down")
        assert "Enter: A1 to E1. Road:" in person.text
        await go(person, "enter")
        assert pawns(person) == {"E1", "B1", "A2", "B2"}


async def test_the_mouse_rolls_and_moves():
    async with table_at(position(), 4) as person:
        await go_by_click(person, *map(int, layout_of(person).die.center))
        await click_on(person, "A2")
        assert "Enter: A2 to" in person.text
        await go_by_click(person, *place_of(person, "A6"))
        assert pawns(person) == {"A1", "B1", "A6", "B2"}
        assert "Fox claimed Io's diamond" in " ".join(person.table.steps[2].lines(None))


async def test_a_click_on_another_pawns_square_shows_the_move_before_making_it():
    async with table_at(position(), 4) as person:
        await go(person, "enter")
        await click_on(person, "A2")
        await click_on(person, "F1")
        assert "Enter: B1 to F1" in person.text
        assert state_of(person).phase is Phase.MOVE


async def test_an_illegal_pick_says_why_and_changes_nothing():
    state = position({0: "A1 B1 E4 D5"})
    async with table_at(state, 4) as person:
        await click_on(person, "A1")
        assert "Roll the die first" in person.text
        await go(person, "enter")
        before = state_of(person)
        await click_on(person, "D5")
        for name, why in (
            ("E7", "one straight line"),
            ("D3", "You rolled 4 and must go exactly that far. D3 is 2 away."),
            ("H5", "The bus is on H5"),
            ("H1", "There is a pawn on H1"),
        ):
            await click_on(person, name)
            assert why in person.text
        await person.press("p")
        assert "You may pass only if" in person.text
        await person.press("9")
        assert "Nothing is marked 9" in person.text
        assert state_of(person) == before


async def test_a_click_on_a_rivals_pawn_or_a_vehicle_says_what_is_there():
    async with table_at(position({0: "A1 B1 E4 D5"}), 4) as person:
        await go(person, "enter")
        await click_on(person, "E4")
        await click_on(person, "G1")
        assert "There is a pawn on G1, but a rival's" in person.text
        await click_on(person, "H5")
        assert "The bus is on H5" in person.text


async def test_a_pawn_that_cannot_move_says_why():
    async with table_at(position({0: "A1 C1 C2 D4"}), 6) as person:
        await go(person, "enter")
        await click_on(person, "D4")
        assert "A 6 would take D4 off the board" in person.text


async def test_p_passes_where_the_rules_allow_it():
    async with table_at(position(free=True), 4) as person:
        await go(person, "enter")
        await click_on(person, "A1")
        assert "P pass" in person.text
        await go(person, "p")
        assert "Fox passed" in person.text
        assert state_of(person).seat == 1


async def test_a_pass_that_is_a_choice_also_says_which_rolls_would_have_helped():
    async with table_at(position({0: "G8 H8 H7 F7", 2: "C8 C7 C6 B6"}, claims={0: 2}), 4) as person:
        await go(person, "enter")
        assert "Enter: pass (suggested). A 1 would have helped." in person.text


async def test_the_hint_returns_to_the_suggestion_with_its_reason():
    async with table_at(ONE_FROM_HOME, 4) as p:
        await go(p, "enter")
        await p.press("tab")
        assert "C3 to G7" not in p.text
        await p.press("h")
        assert "Enter: C3 to G7. It wins the game." in p.text
        await go(p, "enter")
        assert state_of(p).winner == 0


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_r_shows_the_chance_of_a_hit_on_each_road_square(size):
    async with table_at(position(bus="F5", car="D7"), 3, size=size) as person:
        await go(person, "enter")
        await person.press("r")
        assert "Enter: " in person.text
        chances = hit_chances(state_of(person), 0)
        for road in ROADS - {square("F5"), square("D7")}:
            shown = int(re.search(r"(\d+)%", shown_on(person, str(road)))[1])
            assert shown == pytest.approx(100 * chances[road], abs=1)

        def redness(name):
            beside_the_label = layout_of(person).grid.foot(square(name)) - (2, 0)
            style = person.page.get_style_at(*beside_the_label + person.board.region.offset)
            colour = style.bgcolor.triplet
            return colour.red - colour.green

        assert chances[square("D5")] > chances[square("A4")] > chances[square("E8")]
        assert redness("D5") > redness("A4") > redness("E8")
        await person.press("r")
        assert "%" not in shown_on(person, "D6")


async def test_the_road_shows_where_each_traffic_roll_would_stop():
    state = position(bus="B4", car="E4", phase=Phase.TRAFFIC)
    async with table_at(state, settings={"colours": "none"}) as person:
        stops = [shown_on(person, name).split()[-1] for name in ("E5", "D4", "E7", "D8")]
        assert stops == ["[.]", "[:]", "[:.]", "[::.]"]
        assert "[::]✶" in shown_on(person, "E4"), "a 4 crashes the bus into the car"


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_a_pawn_in_the_pit_picks_its_drawer(by_mouse):
    state = position({0: "pit B1 A2 B2"})
    async with table_at(state._replace(options=state.options[1:], tried=((1,), (), (), ()))) as p:
        assert "try 2 of 3" in p.text
        await p.click("▲ Hen you")
        assert "already drawn for this pawn" in p.text
        if by_mouse:
            await p.click("◆ Io you")
        else:
            await p.press("1", "right")
            assert "Enter: ask ◆ Io to draw" in p.text
            await p.press("enter")
        await p.until(lambda: p.table.status.round)
        assert p.table.status.round.drawer == 3


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_a_freed_pawn_is_placed_in_its_own_diamond(by_mouse):
    state = position({0: "pit B1 A2 B2"}, phase=Phase.PLACE)
    async with table_at(state._replace(options=placings(state))) as person:
        await click_on(person, "F3")
        assert "an empty square of your own diamond" in person.text
        if by_mouse:
            await go_by_click(person, *place_of(person, "A1"))
        else:
            await go(person, "1", "down", "enter")
        assert pawns(person) == {"A1", "B1", "A2", "B2"}

"""The vehicles, crashes, the pit, and the chance of a hit."""

from collections import Counter

import pytest

from honor_core.errors import IllegalAnswerError
from honor_core.game import Choice, Roll, Sketch
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.actions import Ask
from honor_core.sticky_pit.board import ROADS, square
from honor_core.sticky_pit.risk import WAYS, hit_chances, hits_within
from honor_core.sticky_pit.state import Phase
from honor_core.sticky_pit.traffic import Vehicle, heading
from tests.support.sticky_pit import LOST, WON, after, options, play, position


def drive(roll, pawns=None, **where):
    return play(position(pawns, phase=Phase.TRAFFIC, **where), roll)


def pitted(events):
    return {str(event.square) for event in events if isinstance(event, ev.PawnHit)}


def path(event):
    return " ".join(map(str, event.path))


@pytest.mark.parametrize(
    ("bus", "car", "roll", "ends"),
    [
        ("H5", "D8", 4, "D5 D8"),
        ("H5", "D8", 5, "H5 D3"),
        ("B5", "D8", 2, "A4 D8"),
        ("G4", "D8", 2, "H5 D8"),
        ("H5", "D1", 1, "H5 E1"),
        ("H5", "E7", 3, "H5 D7"),
    ],
)
def test_even_drives_the_bus_and_odd_the_car_with_a_step_to_change_lane(bus, car, roll, ends):
    state, _ = drive(roll, bus=bus, car=car)
    assert " ".join(map(str, state.traffic)) == ends


def test_headings_follow_the_lanes():
    lanes = [(Vehicle.BUS, "A5"), (Vehicle.BUS, "A4"), (Vehicle.CAR, "D1"), (Vehicle.CAR, "E1")]
    assert [heading(v, square(s)) for v, s in lanes] == [(-1, 0), (1, 0), (0, -1), (0, 1)]


def test_every_pawn_on_a_square_that_is_entered_goes_to_the_pit():
    state, events = drive(4, {0: "G5 D5 C5 G4", 2: "F5 G8 H8 H7"})
    assert pitted(events) == {"G5", "F5", "D5"}
    assert [state.in_pit(seat) for seat in range(4)] == [2, 0, 1, 0]


def test_a_crash_loses_the_rest_of_the_roll_and_sweeps_both_back_to_their_starts():
    state, events = drive(6, {0: "C4 A4 H5 E4", 1: "D7 D8 D5 D3"}, bus="B4", car="D4")
    drove, bus_back, car_back = (e for e in events if isinstance(e, ev.Drove | ev.BackedUp))
    assert path(drove) == "C4 D4"
    assert path(bus_back) == "C4 B4 A4 A5 B5 C5 D5 E5 F5 G5 H5"
    assert path(car_back) == "D5 D6 D7 D8"
    assert ev.Crashed(Vehicle.BUS, square("D4")) in events
    assert pitted(events) == {"C4", "A4", "H5", "D7", "D8", "D5"}
    assert (state.in_pit(0), state.in_pit(1)) == (3, 3)
    assert state.traffic == (square("H5"), square("D8"))


def test_the_car_crashes_into_the_bus_by_exact_count_too():
    _, events = drive(1, {0: "D1 E6 F5 C5"}, bus="E5", car="E4")
    assert ev.Crashed(Vehicle.CAR, square("E5")) in events
    assert pitted(events) == {"D1", "F5"}


IN_THE_PIT = {0: "A1 B1 A2 pit"}


def next_round(state):
    """The other three take a quiet turn each."""
    while state.seat != 0:
        state = after(state._replace(phase=Phase.TRAFFIC), 2)
    return state


def test_a_turn_in_the_pit_is_pictionary_and_nothing_else():
    before = position({0: "A1 B1 F6 pit"})
    assert GAME.need(before) == Choice(0, (Ask(1), Ask(2), Ask(3)))
    assert GAME.need(after(before, "ask 2")) == Sketch(0, 2, 1)
    state = after(before, "ask 2", LOST)
    assert GAME.need(state) == Roll(1, 6, "die")
    assert (state.pawns, state.traffic, state.claims) == (before.pawns, before.traffic, (None,) * 4)


def test_a_right_guess_frees_a_pawn_to_any_empty_square_of_its_own_diamond():
    state = after(position({**IN_THE_PIT, 1: "C3 H1 G2 H2"}, claims={1: 0}), "ask 1", WON)
    assert options(state) == {f"place {name}" for name in ("C1", "B2", "C2", "A3", "B3")}
    with pytest.raises(IllegalAnswerError, match="your own diamond"):
        after(state, "place D1")
    placed = after(state, "place B2")
    assert (placed.in_pit(0), GAME.need(placed)) == (0, Roll(1, 6, "die"))


def test_each_try_has_a_new_drawer_and_the_third_loss_frees_the_pawn():
    state = next_round(after(position(IN_THE_PIT), "ask 2", LOST))
    assert options(state) == {"ask 1", "ask 3"}
    with pytest.raises(IllegalAnswerError, match="already drawn"):
        after(state, "ask 2")
    with pytest.raises(IllegalAnswerError, match="opponents"):
        after(state, "ask 0")
    state = after(next_round(after(state, "ask 3", LOST)), "ask 1")
    assert GAME.need(state) == Sketch(0, 1, 3)
    assert after(state, LOST).phase is Phase.PLACE


def test_the_next_pawn_in_the_pit_starts_afresh_on_the_next_turn():
    state = next_round(after(position({0: "A1 B1 pit pit"}), "ask 2", LOST))
    state = after(state, "ask 3", WON, "place C3")
    assert (state.seat, state.in_pit(0)) == (1, 1)
    assert GAME.need(after(next_round(state), "ask 2")) == Sketch(0, 2, 1)


def test_with_its_diamond_full_a_pawn_goes_on_an_empty_road_square():
    pawns = {**IN_THE_PIT, 1: "C1 C2 C3 B2", 2: "A3 B3 D4 H8"}
    state = after(position(pawns), "ask 1", WON)
    assert options(state) == {f"place {s}" for s in ROADS} - {"place D4", "place H5", "place D8"}


def tally(state, seat, ways, hit, counts):
    """Play out every roll for traffic with the real rules, until it is the seat's turn."""
    if state.in_pit(state.seat):
        futures = [(state._replace(seat=(state.seat + 1) % 4), ())]
    else:
        futures = [play(state._replace(phase=Phase.TRAFFIC), roll) for roll in range(1, 7)]
    for future, events in futures:
        swept = hit.union(*(e.path for e in events if isinstance(e, ev.Drove | ev.BackedUp)))
        if future.seat == seat:
            counts.update(dict.fromkeys(swept, ways // len(futures)))
        else:
            tally(future, seat, ways // len(futures), swept, counts)
    return counts


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize(
    "pawns", [{}, {1: "G1 H1 G2 pit"}, {0: "A1 B1 A2 pit"}, {1: "G1 H1 G2 B5", 3: "D3 A4 A8 B8"}]
)
def test_the_chance_of_a_hit_agrees_with_playing_out_every_roll(pawns, seat):
    state = position(pawns, bus="F5", car="D7")
    counts = tally(state, seat, WAYS, frozenset(), Counter())
    assert hit_chances(state, seat) == {road: counts[road] / WAYS for road in ROADS}


def test_the_bots_quick_count_of_hits_is_exact_when_everyone_rolls():
    state = position(bus="F5", car="D7")
    hits = hits_within(state.traffic, 4)
    assert hit_chances(state, 0) == {road: hits[road] / WAYS for road in ROADS}

"""What an animation shows, pose by pose, and what it leaves behind."""

from dataclasses import replace

import pytest

from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.board import square
from honor_core.sticky_pit.state import Phase
from honor_core.sticky_pit.traffic import Vehicle
from honor_tui.sticky_pit.animation import Animation
from honor_tui.sticky_pit.layout import Scale
from honor_tui.sticky_pit.shown import Shown
from tests.support.sticky_pit import new_game, play, position, transitions
from tests.support.sticky_pit_board import go, layout_of, shown_in, shown_on, table_at

CRASH = position({0: "G5 B1 A2 B2", 1: "D7 H1 G2 H2"}, bus="C4", car="D4", phase=Phase.TRAFFIC)


class Film:
    """Stands in for `Motion`, and keeps every frame."""

    def __init__(self, shown):
        self.shown = shown
        self.frames = []

    async def play(self, seconds, frame):
        for tick in range(41):
            frame(tick / 40)
            await self.pause(0)

    async def pause(self, seconds):
        self.frames.append(replace(self.shown, runs=dict(self.shown.runs)))


async def filmed(state, events, scale=Scale.SMALL):
    film = Film(Shown(state))
    await Animation(film.shown, film, scale, lambda: None).act(events)
    return film


@pytest.mark.parametrize("scale", Scale)
async def test_a_vehicle_drives_over_each_square_and_stops_to_throw_a_pawn(scale):
    state = position({0: "A5 B1 A2 B2"}, bus="C5", phase=Phase.TRAFFIC)
    frames = (await filmed(state, play(state, 4)[1], scale)).frames
    places = [str(f.runs[Vehicle.BUS].origin) for f in frames if f.runs]
    assert list(dict.fromkeys(places))[-4:] == ["B5", "A5", "A4", "B4"]
    flying = [frame for frame in frames if frame.flight]
    assert {frame.runs[Vehicle.BUS].origin for frame in flying} == {square("A5")}
    assert len({frame.flight.progress for frame in flying}) >= 3
    assert frames[-1].view.in_pit(0) == 1


async def test_a_crash_explodes_before_both_back_up():
    frames = (await filmed(CRASH, play(CRASH, 2)[1])).frames
    blast = next(frame for frame in frames if frame.blast)
    assert isinstance(blast.news, ev.Crashed)
    assert blast.view.pawns == CRASH.pawns
    assert [str(run.origin) for run in frames[-1].runs.values()] == ["H5", "D8"]


async def test_every_step_of_a_game_is_acted_out_to_the_position_that_the_rules_give():
    state = new_game()
    for step in transitions(state, ["easy"] * 4, seed=2):
        shown = (await filmed(state, step.events)).shown
        assert shown.view.pawns == step.state.pawns
        for vehicle, run in shown.runs.items():
            assert run.origin == step.state.traffic.where(vehicle)
        state = step.state
    assert state.winner is not None


@pytest.mark.parametrize("motion", [False, True])
async def test_a_crash_stays_on_the_road_until_the_next_move(motion):
    async with table_at(
        CRASH._replace(seat=1), 2, 1, motion=motion, settings={"speed": "fastest"}
    ) as person:
        await go(person, "enter")
        assert "CRASH" in shown_on(person, "D4")
        assert "SPLAT" in shown_on(person, "G5")
        assert "bus +2" in shown_in(person, layout_of(person).die)
        assert {"●", "▲"} <= set(shown_in(person, layout_of(person).pit))
        await go(person, "enter")
        await go(person, "enter")
        assert "CRASH" not in shown_in(person, layout_of(person).grid.region)


@pytest.mark.parametrize("face", range(1, 7))
async def test_the_die_has_as_many_pips_as_were_rolled(face):
    async with table_at(position({0: "A1 B1 C1 C2"}), face) as person:
        await go(person, "enter")
        *die, caption = shown_in(person, layout_of(person).die).splitlines()
        assert "".join(die).count("●") == face
        assert "Fox" in caption

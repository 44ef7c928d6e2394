"""Points from guessing along, on the end screen and in the room's score."""

import re
from dataclasses import replace

from honor_net.room import Room
from honor_tui.kit.lines import text_of, width_of
from honor_tui.table.standings import side_points_line, standings
from tests.support.party import party
from tests.support.rooms import evening


def with_people(status, **scores):
    """Each name has its wins and its side points. The first is this keyboard's."""
    me = status.me
    people = [
        replace(
            me,
            key=name.encode(),
            players=(replace(me.players[0], name=name),),
            points=(wins,),
            side_points=side,
            game_side_points=side,
            me=not place,
        )
        for place, (name, (wins, side)) in enumerate(scores.items())
    ]
    return replace(status, people=tuple(people))


async def test_side_points_break_ties_and_never_outweigh_a_win():
    async with evening() as night:
        status = (await night.host(game="amulet")).status
    status = with_people(status, Ann=(1, 20), Ben=(1, 150), Cat=(0, 900), Dan=(2, 0))
    assert [each.name for each in standings(status)] == ["Dan", "Ben", "Ann", "Cat"]


async def test_a_long_list_keeps_the_best_and_this_keyboard():
    async with evening() as night:
        status = (await night.host(game="amulet")).status
    status = with_people(status, Ann=(0, 1), **{f"Guest{n}": (0, 100 + n) for n in range(20)})
    line = side_points_line(status, 60)
    assert width_of(line) <= 60
    assert text_of(line) == "Side points: Guest19 +119, Guest18 +118, Ann +1, and 18 more"


async def test_the_end_screen_shows_them(monkeypatch):
    async with party() as friends:
        fox = await friends.open_room("Fox", "sticky-pit", "you,easy,easy,easy")
        await fox.choose("Start the game")
        await fox.reach("TablePage")
        real = Room.status.fget

        def scored(room):
            status = real(room)
            me = replace(status.me, side_points=420, game_side_points=135)
            return replace(status, people=(me,))

        monkeypatch.setattr(Room, "status", property(scored))
        fox.app.room.end_game()
        await fox.see("Side points: Fox +135")
        assert re.search(r"Fox host you +0 \+420", fox.text)

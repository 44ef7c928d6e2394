"""Doodle's guide, its set-up and its lobby."""

from dataclasses import replace
from itertools import islice

import pytest
from rich.cells import cell_len

from harness.simulation.moves import BOX
from honor_core.sketch.round import PICK_SECONDS
from honor_net.room import Room
from honor_net.steps import drawings_in
from honor_tui.doodle.guide import GUIDE
from tests.support.app import running
from tests.support.party import party


def kinds(status):
    return sorted(seat.kind for seat in status.seats)


async def test_the_guide_teaches_each_lesson_before_the_round_that_it_is_about():
    async with running() as person:
        await person.press("l")
        await person.choose("Doodle")
        await person.reach("TablePage")
        table, lessons, runner = person.table, iter(GUIDE.lessons), person.page.step_player
        for turn, count in enumerate((1, 2, 1), 1):
            for lesson in islice(lessons, count):
                while not runner.lesson_runner.lesson:
                    if await person.next_go() == "result":
                        await person.press("enter")
                await person.see(lesson.title)
                assert lesson.text.split()[-1] in person.rows[-2] + person.rows[-3]
                assert table.steps[-1].turn == turn
                read_at = table.clock()
                await person.press("enter")
            await person.until(lambda: (now := table.status.round) and (now.offers or now.started))
            if offers := table.status.round.offers:
                assert turn == 2 and set(offers) <= set(GUIDE.words)
                # The time to pick was not running while the lessons were read.
                whole = read_at + PICK_SECONDS
                await person.until(lambda at=whole: table.status.round.pick_deadline >= at)
                table.pick_word(offers[0])
                table.draw(BOX)
                table.done_drawing()
            else:
                table.give_up()
            await table.until(lambda _, turn=turn: len(drawings_in(table.steps)) == turn)
        await person.play_to_the_end()
        await person.see("Play a real game")
        assert {drawing.record.word for drawing in drawings_in(table.steps)} <= set(GUIDE.words)


async def test_set_up_counts_bots_by_level_from_one_to_23():
    async with running() as person:
        await person.click("Doodle")
        await person.see("Players: 4 of 24")
        await person.pick("Easy bots")
        await person.press("left", "left", "down", "left")
        await person.see("Players: 2 of 24")
        await person.press("down", *["right"] * 23)
        await person.see("Players: 24 of 24")
        await person.press("enter")
        await person.reach("TablePage")
        assert kinds(person.table.status) == ["hard"] * 22 + ["medium", "person"]
        assert len({seat.piece for seat in person.table.status.seats}) == 24


async def test_the_host_adds_and_drops_bots_in_the_lobby():
    async with party() as friends:
        fox = await friends.open_room("Fox", "doodle", "you,open")
        await fox.see("Start now, with bots")
        await fox.pick("Bots")
        await fox.press("right", "right", "enter", "down", "down", "right", "enter")
        await fox.see("4 of 24 players")
        assert kinds(fox.app.room.status) == ["easy", "easy", "hard", "person"]
        await fox.press("left")
        await fox.see("3 of 24 players")
        assert kinds(fox.app.room.status) == ["easy", "easy", "person"]


async def test_someone_whose_seat_is_about_to_be_added_is_not_told_the_table_is_full(monkeypatch):
    def before_the_seat(room):
        status = real(room)
        people = tuple(replace(p, seats=()) if p.me else p for p in status.people)
        return status if status.hosting else replace(status, people=people)

    real = Room.status.fget
    monkeypatch.setattr(Room, "status", property(before_the_seat))
    async with party() as friends:
        fox = await friends.open_room("Fox", "doodle", "you,open")
        hen = await friends.enter("Hen", fox)
        await hen.see("2 of 24 players")
        assert hen.on("RoomLobbyPage")


@pytest.mark.parametrize(("size", "ascii"), [((80, 24), True), ((120, 36), False)])
async def test_the_lobby_shows_all_24_and_the_25th_is_offered_a_place_to_watch(size, ascii):
    async with party() as friends:
        window = {"size": size, "ascii": ascii}
        fox = await friends.open_room("Fox", "doodle", "you,open" + ",easy" * 22, window=window)
        await friends.enter("Hen", fox)
        owl = await friends.enter("Owl", fox)
        await owl.see("Doodle has 24 seats. You are first in line")
        await owl.choose("Watch, in line")
        await fox.see("In line: Owl")
        assert all(seat.name in fox.text for seat in fox.app.room.status.seats)
        assert {cell_len(row) for row in fox.rows} == {size[0]}

"""From a room's lobby to its games and back, and the ways to a room from the home screen."""

from dataclasses import replace
from pathlib import Path

import pytest

from honor_net.errors import WrongCodeError
from honor_net.lan import Browser, NearbyRoom
from honor_net.lan.problems import BLOCKED
from honor_net.room_status import Late, RoomOptions
from honor_tui.setup import joining, nearby
from tests.support.app import running
from tests.support.party import party, play_out, start

SHORT = {"length": 28}
FOXES = NearbyRoom("Fox", "amulet", "lobby", ("Fox",), 1, 0, "192.0.2.1", 1, "a")


async def test_an_evening_keeps_its_score_and_chat_and_brings_everyone_to_the_next_game():
    async with party() as friends:
        options = RoomOptions(late=Late.WATCH)
        fox = await friends.open_room("Fox", "amulet", "you,easy", options, rules=SHORT)
        owl = await friends.enter("Owl", fox, watching=True)
        await owl.press("t", *"good luck", "enter")
        await fox.see("Owl: good luck")
        await start(fox, owl)
        hen = await friends.enter("Hen", fox)
        await hen.see("The game has begun")
        await hen.press("enter")
        await fox.press("t", *"thanks", "enter")
        await play_out(fox)
        for person in (fox, owl, hen):
            await person.see("★ 1")
            assert person.on("ResultsPage") and "Rematch" not in person.text
        await hen.see("You have a seat in the next game.")
        first = fox.table

        await owl.choose("Replay")
        await owl.until(lambda: not owl.on("ResultsPage"))
        await hen.press("t", *"half a li")
        await fox.press("enter", "enter", "enter")
        await fox.see("Score after 1 game")
        assert fox.on("RoomLobbyPage") and not fox.app.room.status.starting
        assert fox.text.count("good luck") == fox.text.count("thanks") == 1

        await start(fox, hen)
        await owl.until(lambda: owl.on("TablePage"))
        await owl.press("escape")
        assert owl.on("TablePage"), "That key was meant for the replay."
        assert fox.table is not first and hen.table.status.my_seats == (1,)
        await hen.press(*"ne", "enter")
        await fox.see("half a line")

        fox.app.room.end_game()
        await hen.see("Nobody wins.")
        await fox.reach("ResultsPage")
        await fox.press("enter")
        await fox.see("Score after 2 games")
        status = fox.app.room.status
        assert status.bot_points + sum(sum(person.points) for person in status.people) == 1
        await hen.choose("Leave the room")
        await hen.press("enter")
        await hen.reach("HomePage")
        await hen.press("g")
        await hen.see("no winner")


async def test_the_hosts_options_go_from_the_home_screen_to_the_room():
    async with party() as friends:
        fox = await friends.arrive("Fox")
        await fox.press("h", "enter", "enter")
        await fox.pick("Late arrivals")
        await fox.press("left", "down", "right")
        await fox.choose("The internet")
        await fox.paste(str(friends.broker))
        await fox.press("enter")
        await fox.reach("RoomLobbyPage")
        assert (fox.app.room.status.late, fox.app.room.status.nearby) == (Late.WATCH, False)


async def test_a_stored_room_is_resumed_with_its_score_and_a_closed_one_says_so():
    async with party() as friends:
        fox = await friends.open_room("Fox", "amulet", "you,easy", rules=SHORT)
        await start(fox)
        await play_out(fox)
        await fox.see("★ 1")
        winner = "The bots" if fox.app.room.status.bot_points else "Fox"
        owl = await friends.enter("Owl", fox, watching=True)
        await fox.choose("Leave the room")
        await fox.see("Nobody here can take over")
        await fox.press("enter")
        await owl.see("The room has closed")
        await fox.until(lambda: not fox.app._closing_tables)
        await fox.reach("HomePage")
        await fox.press("r")
        await fox.see(f"{winner} 1")
        await fox.choose("Fox's room")
        await fox.see("Score after 1 game")
        assert "★ 1" in fox.text


async def test_a_full_table_that_is_in_no_room_offers_to_watch():
    async with party() as friends:
        fox = await friends.host("Fox", "amulet", "you,easy")
        hen = await friends.arrive("Hen")
        await hen.press("j")
        await hen.paste(str(fox.table.invite))
        await hen.press("enter")
        await hen.see("That table is full. You can still watch.")
        await hen.press("enter")
        await hen.reach("LobbyPage")
        await fox.see("1 watching")


@pytest.fixture
def announce(monkeypatch):
    """Sets what every browser finds."""

    def announce(*rooms, problem=None):
        async def start(browser):
            browser.rooms, browser.problem = list(rooms), problem

        monkeypatch.setattr(Browser, "start", start)

    monkeypatch.setattr(nearby, "BROWSE_SECONDS", 0)
    return announce


async def test_a_code_is_tried_only_on_the_room_that_the_person_names(announce, monkeypatch):
    tried, authorities, pem = [], [], Path("ca.pem")

    async def fetch_invite(room, code, cafile):
        tried.append((room.host, code))
        authorities.append(cafile)
        if tried[-1] != ("Fox", "4821"):
            raise WrongCodeError("That is not the code.")
        return fox.app.room.invite

    monkeypatch.setattr(joining, "fetch_invite", fetch_invite)
    async with party() as friends:
        fox = await friends.open_room("Fox", "amulet", "you,open,open")
        announce(replace(FOXES, host="Ann", id="b"), FOXES)
        hen = await friends.arrive("Hen", joining.join_nearby("4821", "Henny", pem, 7))
        await hen.see("Which room?")
        await hen.choose("Fox's room")
        await fox.see("Henny")
        await hen.see("FOX'S ROOM")
        assert (authorities, hen.app.room.pilot.pace) == ([pem], 7)

        announce(FOXES)
        owl = await friends.arrive("Owl")
        await owl.press("j")
        await owl.see("Amulet, 1 open")
        await owl.press(*"1111", "enter")
        await owl.see("That is not the code.")
        await owl.press("enter")
        await owl.choose("Fox's room")
        await owl.press(*"48", "enter")
        await owl.see("A room's code is four digits.")
        await owl.press(*"4821", "enter")
        await owl.see("FOX'S ROOM")
        await fox.see("Owl")
        assert tried == [("Fox", "4821"), ("Fox", "1111"), ("Fox", "4821")]


async def test_where_multicast_is_blocked_the_join_page_points_to_the_invite(announce):
    announce(problem=BLOCKED)
    async with running(joining.join_nearby("4821", "Hen")) as hen:
        await hen.see("Multicast is blocked here")
        assert "the invite" in hen.text and "4821" in hen.text

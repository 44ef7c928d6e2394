"""A room's lobby, through the real pages."""

from dataclasses import replace

import pytest
from rich.cells import cell_len

from honor_net.lan.problems import CODE_IS_OFF
from honor_net.room import Room
from honor_net.room_status import MAX_PLAYERS, MAX_WATCHERS, Late, Role
from honor_net.status import Player
from honor_tui.settings import load_settings
from tests.support.party import party


def status_of(person):
    return person.app.room.status


def pretend(monkeypatch, change):
    """Every room's status passes through `change`."""
    real = Room.status.fget
    monkeypatch.setattr(Room, "status", property(lambda room: change(real(room))))


async def test_the_host_sets_up_the_next_game_and_a_guest_changes_name_piece_and_seat(tmp_path):
    async with party() as friends:
        fox = await friends.open_room("Fox", "amulet", "you,open")
        hen = await friends.enter("Hen", fox)
        await fox.see("Start the game")
        await fox.choose("Game")
        await fox.press("right")
        await fox.choose("Word list")
        await fox.pick("Add a file")
        await fox.paste(str(words := tmp_path / "words.txt"))
        await fox.press("enter")
        await fox.see("Can't read the word list")
        assert fox.on("WordsPage") and status_of(fox).game.id == "amulet"
        words.write_text("\n".join(f"word {a}{b}" for a in "abcdef" for b in "abcdef"))
        await fox.press("enter", "enter", "up", "right", "down", "enter")
        await hen.see("Own words 36")
        await hen.see("Such as word aa, word ab, word ac…")
        await hen.see("Turn clock 30 s")
        assert "Sticky Pit" in hen.text

        await hen.press("n", "end", *"ny", "down", "left", "down", "left", "enter")
        await fox.see("Henny")
        await fox.until(lambda: status_of(fox).seats[1].answer is not None)
        assert status_of(fox).seats[1].piece not in (0, 1)
        with friends.home_of("Hen"):
            assert load_settings().name == "Henny"

        await hen.choose("Stand up")
        await fox.see("Watching: Henny")
        await hen.choose("Sit down")
        await fox.until(lambda: status_of(fox).seats[1].name == "Henny")
        await fox.choose("Henny")
        await fox.choose("Hard bot")
        await hen.see("Anvil (hard)")
        await fox.press("enter")
        await fox.choose("Henny")
        await hen.see("You have a seat in the next game.")

        await fox.press("o", "right", "down", "right", "enter")
        await hen.until(lambda: not status_of(hen).nearby)
        assert status_of(hen).late is Late.WELCOME


async def test_a_full_table_offers_the_line_and_the_room_passes_to_whoever_stays():
    async with party() as friends:
        fox = await friends.open_room("Fox", "amulet", "you,open")
        await fox.press("t", *"welcome", "enter")
        hen = await friends.enter("Hen", fox)
        owl = await friends.enter("Owl", fox)
        await owl.see("The table is full")
        assert "first in line" in owl.text
        await owl.press("enter")
        await fox.see("In line: Owl")

        await fox.press("escape")
        await fox.see("Hen becomes the host.")
        await fox.press("enter")
        await hen.see("You are the host now.")
        await owl.see("HEN'S ROOM")
        await hen.see("Start the game")
        hen.app.room.remove(status_of(owl).me.key)
        await owl.see("You were removed")
        await owl.press("enter")
        await owl.reach("HomePage")
        assert owl.app.room is None


async def test_what_can_not_change_is_locked_and_says_why(monkeypatch):
    reason = "Old has an older Honor System, and would lose their seat."
    pretend(monkeypatch, lambda status: replace(status, fixed=reason))
    async with party() as friends:
        fox = await friends.open_room("Fox", "amulet", "you,open")
        await fox.pick("Game")
        assert "locked" in fox.text and reason in fox.text
        await fox.press("right", "enter", "down", "enter")
        assert fox.on("RoomLobbyPage") and reason in fox.text
        assert status_of(fox).game.id == "amulet"


@pytest.mark.parametrize(
    ("size", "ascii"), [((80, 24), True), ((120, 36), False), ((200, 55), False)]
)
async def test_a_crowded_room_still_shows_each_way_in_the_leader_and_me(monkeypatch, size, ascii):
    ssh = "ssh -t -p 2222 NAME@192.168.100.200 # password: 889m-fz2p-5kr2"

    def crowded(status):
        def person(name, **about):
            other = replace(status.host, seats=(), me=False, is_host=False)
            return replace(other, key=name.encode(), players=(Player(name),), **about)

        players = [person(f"P{n} 漢字 long name", points=(n,)) for n in range(1, MAX_PLAYERS)]
        watching = {"role": Role.WATCHER, "wants_seat": False}
        watchers = [person(f"W{n}", **watching) for n in range(MAX_WATCHERS)]
        line = tuple(player.key for player in players)
        people = (*status.people, *players, *watchers)
        return replace(status, people=people, line=line, short_code="4821", entrances=(ssh,))

    pretend(monkeypatch, crowded)
    async with party() as friends:
        window = {"size": size, "ascii": ascii}
        fox = await friends.open_room("Fox", "sticky-pit", "you,open,open,open", window=window)
        await fox.see("Copy the invite")
        invite = f"honor join {fox.app.room.invite}"
        for shown in ("honor join 4821", invite, ssh, "P31", "Fox host you", "160 here"):
            assert shown in fox.text
        assert "In line: P1 " in fox.text and "Watching: W0, W1" in fox.text
        assert {cell_len(row) for row in fox.rows} == {size[0]}
        await fox.press("s")
        assert fox.app.clipboard == ssh
        await fox.press("c")
        assert fox.app.clipboard == invite
        monkeypatch.setattr(Room, "nearby_problem", CODE_IS_OFF)
        await fox.pick("Room options")
        await fox.see(CODE_IS_OFF.line)

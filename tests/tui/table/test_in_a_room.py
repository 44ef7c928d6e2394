"""Late arrivals, seats that change hands and the host's powers, on the pages of a game."""

import json
from contextlib import asynccontextmanager
from dataclasses import replace

from honor_net.plan import Pilot
from honor_net.room_status import Late, LateRequest, Role, RoomChanged, Stage
from honor_net.status import Player
from honor_net.storage.saved_game import load_game
from honor_tui.cli.commands import replay, verify
from honor_tui.kit.lines import text_of
from honor_tui.replay.screen import ReplayScreen
from honor_tui.start import OpenTable, ShowPage
from honor_tui.table.endings import ending
from honor_tui.table.people import PeoplePage, removal_text
from tests.support.app import running
from tests.support.rooms import evening, key_of, until
from tests.support.rounds import hurry_to

BY_HAND = Pilot(pace=0)


@asynccontextmanager
async def at_the_screen(room):
    async def opener(_):
        return room

    async with running(OpenTable(opener)) as person:
        await person.until(lambda: person.app.context)
        await person.settle()
        yield person


async def begun(night, game="amulet", seats="you,open,easy", **terms):
    ann = await night.host("Ann", game, seats, BY_HAND, seed=1, **terms)
    bob = await night.join("Bob", ann, BY_HAND)
    await bob.until_seated()
    ann.start()
    for room in (ann, bob):
        await until(room, lambda status: status.stage is Stage.PLAYING)
        await room.table.until(lambda status: status.phase == "playing")
    return ann, bob


def log_of(person):
    return [text_of(line) for _, line in person.page.step_player.history.whole()]


async def test_a_late_arrival_is_refused_asks_again_plays_and_gives_the_seat_up():
    async with evening() as night:
        ann, bob = await begun(night)
        bot = "Puddle"
        room = await night.join("Cat", ann, BY_HAND)
        await until(room, lambda status: status.me and status.me.late is LateRequest.ASKING)
        async with at_the_screen(room) as cat:
            await cat.see("You have asked Ann for a seat")
            ann.answer(key_of(room), False)
            await cat.see("You are in line for the next")
            await cat.press("escape")
            await cat.choose("Take a seat")
            await until(ann, lambda status: status.people[-1].late is LateRequest.ASKING)
            ann.answer(key_of(room), True)
            await cat.until(lambda: cat.board.scene.viewer == 2)
            await hurry_to([ann.table, bob.table], lambda: cat.table.status.my_move)
            assert await cat.next_go() == "offer"
            assert "Your move, ■ Cat" in cat.rows[0] and "watching" not in cat.rows[0]
            assert f"Cat took over {bot}'s seat." in log_of(cat)
            await cat.press(*["["] * 40)
            assert cat.board.scene.seats[2].name == bot
            await cat.press("enter", "escape")
            await cat.choose("Give up my seat")
            await cat.choose("Give it up")
            await cat.see("1 watching")
            await cat.until(lambda: cat.board.scene.viewer is None and not cat.board.offer)
            assert "Cat" not in cat.table.status.names


async def test_the_host_answers_without_losing_their_typing_and_ends_the_game(capsys):
    async with evening() as night:
        room, bob = await begun(night, "sticky-pit", "you,open,easy,easy")
        async with at_the_screen(room) as ann:
            table = ann.table
            bot = table.status.names[2]
            await ann.press("t", *"one ")
            cat = await night.join("Cat", room, BY_HAND)
            await ann.see("Cat asks to play: Ctrl-O")
            await ann.press(*"moment", "enter")
            await ann.see("Ann: one moment")
            assert "Cat asks to play" in ann.rows[0]
            await ann.press("ctrl+o")
            await ann.choose("Let them play")
            await ann.until(lambda: ann.on("TablePage") and ann.board.scene.seats[2].name == "Cat")
            await until(cat, lambda status: status.me.seats)

            await ann.press("ctrl+o", "down", "r")
            await ann.see("Remove Bob?")
            assert "A bot takes their seat." in ann.text and "new invite" in ann.text
            await ann.choose("Remove them")
            await until(bob, lambda status: status.stage is Stage.CLOSED)
            await ann.see("Playing (2)")
            await ann.press("escape", "escape")
            await ann.pick("Late arrivals")
            await ann.press("right")
            await until(cat, lambda status: status.late is Late.WELCOME)
            await ann.pick("Leave the table")
            await ann.see("Cat becomes the host.")
            await ann.choose("End the game")
            await ann.choose("End it")
            await ann.reach("ResultsPage")
            await ann.until(lambda: table.status.ended_early)
            ann.page.back()
            await ann.see("The host ended the game. Nobody wins.")
            assert "Ended by the host" in ann.rows[0]

    async with running(ShowPage(lambda: ReplayScreen(load_game(table.save)))) as viewer:
        await viewer.see(bot)
        assert "Cat" not in viewer.text and " out" not in viewer.text
        await viewer.press("end")
        await viewer.see("The host ended the game here.")
        assert "Cat" in viewer.text
    capsys.readouterr()
    assert replay.command(table.save, as_json=True) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1]) == {"ended_early": True}
    assert verify.command(table.save) == 0
    assert "ended by the host" in capsys.readouterr().out


async def test_a_win_in_a_removed_players_seat_is_a_bots():
    async with evening() as night:
        room = await night.host("Ann", "amulet", rules={"length": 28}, seed=3)
        bob = await night.join("Bob", room, BY_HAND)
        await bob.until_seated()
        room.start()
        await room.table.until(lambda status: status.phase == "playing")
        table = room.table
        room.remove(key_of(bob))
        await table.until_ended()
        await until(room, lambda status: status.games_played)
        assert room.status.bot_points == 1
        said = text_of(ending(table.steps[-1], table.status.seats, []))
        assert said.startswith("A bot won in") and "Bob's seat" in said


async def test_what_an_older_release_cannot_follow_is_greyed_out_with_the_reason():
    async with evening() as night:
        room, _ = await begun(night)
        async with at_the_screen(room) as ann:
            await ann.press("escape")
            driver = ann.table._session.driver
            driver._notify = lambda _: None
            driver.status = replace(driver.status, outdated=("Bob",))
            for label in ("Pause", "Give up my seat", "Late arrivals", "End the game"):
                await ann.pick(label)
                assert ann.page.form.row.help.startswith("Bob has an older release")
            await ann.press("enter")
            await ann.see("can't follow")
            assert not ann.table.status.ended_early


async def test_the_host_mutes_and_hands_over_and_then_has_no_powers():
    async with evening() as night:
        room, bob = await begun(night)
        await night.watch("Owl", room)
        async with at_the_screen(room) as ann:
            await ann.see("1 watching")
            await ann.press("ctrl+o")
            await ann.see("Owl")
            await ann.press("down", "m")
            await until(bob, lambda status: status.me.muted)
            await ann.see("muted")
            await ann.press("enter")
            await ann.choose("Unmute")
            await until(bob, lambda status: not status.me.muted)
            await ann.press("h")
            await ann.choose("Hand over")
            await until(bob, lambda status: status.hosting)
            await ann.until(lambda: "remove" not in ann.rows[-1])
            await ann.press("r", "enter")
            assert ann.on("PeoplePage")


class StillRoom:
    """A room whose status the test sets."""

    def mute(self, key, muted):
        raise AssertionError("nobody is muted here")

    def __init__(self, room):
        self.status, self.invite = room.status, room.invite

    def subscribe(self, listener):
        self.listener = listener
        return lambda: None

    def list(self, people):
        self.status = replace(self.status, people=tuple(people))


async def test_a_full_room_scrolls_and_the_cursor_stays_on_its_person():
    async with evening() as night:
        room = StillRoom(await night.host("Ann", "amulet", public="friday"))
    host = room.status.me
    guest = replace(host, seats=(), me=False, is_host=False, wants_seat=False, role=Role.WATCHER)
    guests = [replace(guest, key=b"%d" % n, players=(Player(f"W{n}"),)) for n in range(159)]
    room.list([host, *guests])
    async with running(ShowPage(lambda: PeoplePage(room))) as ann:
        await ann.see("160 in the room")
        await ann.press("end", "up")
        await ann.see("W158")
        room.list([host, *guests[50:157], replace(guests[157], here=False), guests[158]])
        room.listener(RoomChanged(room.status))
        await ann.see("reconnecting")
        assert ann.page.person.name == "W157"

    assert "only their key is barred" in removal_text(room, guests[0])
    assert "waits" not in removal_text(room, guests[0])
    room.list([host, guests[0], replace(guests[1], role=Role.TABLE_ONLY, seats=(1,))])
    assert "W1 has an older release, so this waits" in removal_text(room, guests[0])

"""What a guest's screens offer, and what each control does."""

import json
import re

import pytest

from harness.web_client import text_of
from honor_core.registry import find_game
from honor_net.plan import Pilot
from honor_net.room_status import Late, Stage
from honor_tui.kit.board_painter import BoardPainter
from honor_tui.kit.palette import ACCENT
from honor_tui.kit.scene import Scene
from honor_tui.web.cells import Cells, grid_for
from honor_tui.web.page_socket import PageSocket
from tests.support.web import accepted, board_of, may_guess, pick_word, until, web_party

KEYS = re.compile(r"\b(Enter|Esc|Tab|Space|Ctrl|Shift|[Pp]ress|[Cc]lick|key|mouse)\b|←→|↑↓")


@pytest.fixture(autouse=True)
def no_key_is_named(monkeypatch):
    """In anything that any page is sent during these tests."""
    named, send = [], PageSocket.send

    async def checked(self, frame):
        named.extend(KEYS.findall(json.dumps(frame | {"round": text_of(frame.get("round"))})))
        await send(self, frame)

    monkeypatch.setattr(PageSocket, "send", checked)
    yield
    assert not named


async def become_host(party, name="Ben"):
    client = await party.join(name)
    party.host.hand_over(party.person(name).key)
    await client.see("prompt", "You are the host")
    return client


async def test_a_guest_who_is_the_host_sets_up_the_next_game(party):
    ben, room = await become_host(party), party.host

    async def change(control, value, condition):
        await ben.press(control, value)
        await until(lambda: condition(room.status))

    await change("bot", "hard", lambda s: [seat.kind for seat in s.seats[2:]] == ["hard"])
    await ben.see("cards", "{>_<} Anvil (hard)")
    await change("Drop", "", lambda s: len(s.seats) == 2)
    for title in ("Sticky Pit", "Doodle", "Amulet"):
        await change("game", title, lambda s, title=title: s.game.title == title)
        await ben.press("How to play")
        await ben.see("sheet", f"{title} ")
        await ben.send("press", id="close")
    await change("length", "28", lambda s: s.rules["length"] == 28)
    await change("sketch", "on", lambda s: s.rules["sketch"] == "on" and s.rules["length"] == 28)
    await change("clock", "60.0", lambda s: s.turn_clock == 60)
    await change("late", "watch", lambda s: s.late is Late.WATCH)
    await change("seats", "3", lambda s: len(s.seats) == 3)
    await change("Seat 3", "easy", lambda s: s.seats[2].kind == "easy")
    await change("Seat 1", party.person("Ben").key.hex(), lambda s: s.seats[0].name == "Ben")
    await ben.press("Seat 3", "os:system")
    await ben.see("toasts", "no longer one of the choices")

    await ben.press("Change the words")
    await ben.press("Your words", "x" * 41)
    await ben.see("toasts", "line 1")
    await change("Your words", "gnu, yak\n# not this\nemu", lambda s: s.own_words == 3)
    await ben.press("Name and piece")
    await change("piece", "3", lambda s: s.seats[0].piece == 3)
    await change("Name", "Benny", lambda s: s.seats[0].name == "Benny")
    await party.start()
    await (await ben.connect()).see("prompt", "You are the host")
    await ben.see("cards", "Benny")


async def test_a_guest_who_is_the_host_rules_over_people_and_the_game(party):
    ben, room = await become_host(party), party.host
    await ben.press("start")
    await party.start_drawing()
    cat = await party.join("Cat")
    await cat.see("banner", "You have asked Ben for a seat")
    await ben.press("Let them play")
    await cat.see("prompt", "You guess from the next round")

    await ben.press("menu")
    await ben.press("Pause")
    await cat.see("cards", "Ben paused the game")
    assert not cat.control("End the pause") and cat.state["round"] is None
    await ben.press("End the pause")
    await may_guess(ben)

    await ben.press("menu")
    await ben.press("People and score")
    await ben.press("Manage Cat")
    await ben.press("Mute their chat")
    await until(lambda: party.person("Cat").muted)
    await ben.press("Remove them")
    await cat.see("end", "removed you")

    await ben.press("menu")
    await ben.press("End the game")
    await ben.see("cards", "No winner")
    await until(lambda: room.status.stage is Stage.LOBBY)
    await ben.press("To the lobby")
    await ben.press("People")
    await ben.press("Manage Ann")
    await ben.press("Hand over")
    await until(lambda: room.status.hosting)
    await ben.see("prompt", "Ann starts the game")


async def test_a_watcher_can_sit_down_and_is_told_when_the_room_closes(party):
    eve = await party.join("Eve", watch=True)
    await eve.press("Sit down")
    await eve.see("prompt", "You have a seat")
    await eve.press("Stand up")
    await eve.see("prompt", "You are watching")
    await eve.press("menu")
    await eve.press("Leave the room")
    owl = await party.join("Owl", watch=True)
    await until(lambda: not party.host.status.heir)
    await party.host.close()
    await owl.see("end", "closed")
    await until(lambda: not party.server.present)


async def test_in_the_crossover_a_guest_draws_and_accepts_while_another_guesses_along(tmp_path):
    rules = {"sketch": "on", "length": 28, "timer": 180}
    async with web_party(tmp_path / "guests", "amulet", "open,open", rules=rules, seed=3) as party:
        players = [await party.join("Ben"), await party.join("Cat")]
        eve = await party.join("Eve", watch=True)
        party.host.start()
        for _ in range(200):
            mover = await until(lambda: next((p for p in players if p.control("primary")), None))
            asks = [each for each in mover.state["actions"] if "draws" in each["label"]]
            taken = (asks or mover.state["actions"])[0]["id"]
            await mover.press(taken)
            await mover.until(lambda mover=mover, taken=taken: not mover.control(taken))
            if asks:
                break
        (drawer,) = (each for each in players if each is not mover)
        word = await pick_word(drawer)
        await drawer.press("Done")
        await drawer.see("toasts", "so little ink")
        await drawer.draw("box", (2, 2), (30, 30))
        await drawer.press("Done")
        await mover.see("prompt", "The picture is finished")
        await drawer.press("Draw some more")

        assert await may_guess(eve) == "Guess along"
        await eve.guess(word)
        await eve.see("prompt", "You got it!")
        await mover.guess("thingummy")
        await mover.see("feed", "thingummy")
        await mover.guess("Thingummy")
        await mover.see("toasts", "You have tried that one")
        await drawer.press("Accept thingummy")
        await mover.see("prompt", "accepted")
        await mover.press("Go on")
        await mover.until(lambda: mover.state["screen"] == "board")
        await mover.press("menu")
        await mover.press("Gallery")
        await mover.see("sheet", word)


async def test_the_scores_follow_a_pass_and_a_right_guess_while_the_round_goes_on(party):
    ben, cat, dan = [await party.join(name) for name in ("Ben", "Cat", "Dan")]
    await until(lambda: len(party.host.status.seats) == 4)
    party.host.start()
    _, word = await party.start_drawing()
    for client in (ben, cat, dan):
        await may_guess(client)
    await dan.see("scores", "draws")
    await ben.press("Pass")
    await dan.see("scores", "passes")
    await cat.guess(word)
    await dan.see("scores", "got it")
    assert "+" in dan.text("scores") and await may_guess(dan)


async def test_a_tap_goes_to_the_painter_and_a_nudge_is_answered_by_one(tmp_path, monkeypatch):
    async with web_party(tmp_path / "guests", "amulet", pilot=Pilot("easy", 0), seed=3) as party:
        ben = await party.join("Ben")
        party.host.start()
        spin = (await ben.until(lambda: ben.control("Spin")))["id"]
        rows = (await ben.until(lambda: "Draw" in board_of(ben) and board_of(ben))).splitlines()
        y = next(y for y, row in enumerate(rows) if "Draw" in row)
        await ben.send("tap", x=rows[y].index("Draw"), y=y)
        await ben.see("prompt", "First spin: tap the spinner")

        monkeypatch.setattr("honor_net.peer.seat_control.NUDGE_AFTER", 0)
        await accepted(party.host.table.nudge)
        await ben.see("chat", "Ann nudged you. Tap to answer.")
        await ben.see("banner", "A bot plays for you when")
        await ben.send("skip")
        await ben.until(lambda: not ben.state["banner"] and ben.state["clock"] is None)

        for _ in range(3):
            await ben.send("press", id=spin)
        await ben.until(lambda: any("Ben spun" in frame.get("news", "") for frame in ben.frames))
        await ben.until(lambda: ben.control("primary") and not ben.control(spin))
        told = [line for step in party.host.table.steps for line in step.lines(None)]
        assert sum(line.startswith("Ben spun") for line in told) == 1
        await ben.press("menu")
        await ben.press("How to play")
        await ben.see("sheet", "Tap the spinner")


def test_the_grid_suits_the_space_and_is_bounded():
    assert grid_for(390, 498) == (52, 33)
    assert grid_for(560, 298) == (80, 21)
    assert grid_for(1000, 568) == (100, 28)
    assert grid_for(20_000, 20_000) == (160, 48)
    assert grid_for(1, 1) == (52, 33)


def test_only_changed_cells_are_sent_and_a_wide_glyph_goes_whole():
    class Sign(BoardPainter):
        def paint(self, surface):
            surface.put(0, 1, self.line)

    game, cells = find_game("amulet"), Cells()
    sign = Sign(game, Scene.opening(game))

    def runs(line):
        sign.line = line
        return cells.changes(sign, (6, 2)).get("runs")

    assert runs("ab猫c") == [[0, 0, 0, "      "], [0, 1, 0, ["a", "b", "猫", "", "c", " "]]]
    assert runs("ab猫c") is None
    assert runs("ab犬c") == [[2, 1, 0, ["犬", ""]]]
    assert runs(["a", ("b", ACCENT), "犬c"]) == [[1, 1, 1, "b"]]

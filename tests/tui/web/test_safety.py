"""What the gateway shows, to whom, and what it refuses. These speak to its socket directly."""

import asyncio
import gzip
import json
import re
from contextlib import suppress
from http.client import HTTPConnection

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from honor_core.sketch.marks import Mark, Tool
from honor_tui.web.assets import page_files
from honor_tui.web.guests import LINK_CHANGED
from honor_tui.web.server import WRONG_LINK
from tests.support.web import board_of, may_guess, picture_of, until, web_party


async def get(party, path, **headers):
    def fetch():
        connection = HTTPConnection("127.0.0.1", party.port)
        connection.request(
            "GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        return response, response.read()

    return await asyncio.to_thread(fetch)


async def refusal(client):
    await client.until(lambda: client.closed)
    return client.text("end")


async def test_only_the_page_is_served_and_it_may_load_nothing_from_elsewhere(party):
    response, body = await get(party, "/", accept_encoding="gzip")
    assert gzip.decompress(body) == page_files()["index.html"]
    policy = dict(p.split(" ", 1) for p in response.headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == "'self'"
    again, nothing = await get(party, "/", if_none_match=response.headers["ETag"])
    assert (again.status, nothing) == (304, b"")
    for path in ("/../server.py", "/%2e%2e/server.py", "//etc/passwd", "/page/main.js", "/main"):
        assert (await get(party, path))[0].status == 404
    assert sum(map(len, page_files().values())) < 60_000


async def test_only_its_own_page_or_the_public_address_may_connect(party):
    await party.start("https://Games.example.org:443/honor/")
    url, own = f"ws://127.0.0.1:{party.port}/ws", f"http://127.0.0.1:{party.port}"
    for origin in (None, "null", "http://127.0.0.1", f"{own}0", "http://games.example.org"):
        with pytest.raises(InvalidStatus, match="403"):
            await connect(url, origin=origin, proxy=None)
    for origin in (own, "https://games.example.org"):
        await (await connect(url, origin=origin, proxy=None)).close()


async def test_nothing_is_shown_without_the_secret_and_guessing_locks_out_only_newcomers(party):
    ben = await party.join("Ben")
    for wrong in ("", str(party.host.invite).rpartition("/")[2], *map(str, range(8))):
        stranger = await party.client().connect(secret=wrong)
        assert await refusal(stranger) == WRONG_LINK
        assert list(stranger.state) == ["end"]
    assert "Too many wrong guesses" in await refusal(await party.client().connect())
    await ben.close()
    await (await ben.connect()).see("prompt", "You have a seat")


async def test_a_message_that_cannot_be_read_is_refused_and_the_seat_is_kept(party):
    ben = await party.join("Ben")
    draw = {"type": "draw", "round": "", "serial": 1, "tool": "pen"}
    for bad in (
        b"\xff",
        "[" * 5000,
        {"type": "sudo"},
        {"type": "tap", "x": -1, "y": 0},
        {"type": "chat", "text": "\ud800"},
        {"type": "display", "width": 10**9},
        draw | {"points": [[1, 999]]},
        draw | {"points": [[1, 1]] * 257},
        draw | {"colour": 9},
    ):
        await ben.socket.send(json.dumps(bad) if isinstance(bad, dict) else bad)
        assert "can't be read" in await refusal(ben)
        await ben.connect()
    await ben.send("chat", text="x" * 70_000)
    await refusal(ben)
    assert ben.socket.close_code == 1009
    await (await ben.connect()).send("chat", text="x" * 201)
    await ben.see("toasts", "at most 200 characters")
    assert party.person("Ben").seats and party.person("Ben").here and not party.host.history
    assert "can't be read" in await refusal(await party.client(token="../Ben").connect())


async def test_a_blank_name_is_asked_for_again_and_a_long_one_is_cut(party):
    ben = await party.client().connect()
    await ben.send("join", name=" \x1b\u202e ")
    await ben.until(lambda: ben.state["join"]["problem"] == "Type a name first.")
    await ben.send("join", name="Benjamin\nthe Magnificent")
    await ben.see("cards", "Benjamin the Mag you")


async def test_each_limit_is_refused_by_name(party):
    await party.start(guests=1, connections=3, strangers_per_address=1, messages_per_second=0.01)
    ben = await party.join("Ben")
    assert "limit of 1 guests" in await refusal(await party.join("Cat"))
    await until(lambda: party.server._sockets == 1)

    url, origin = f"ws://127.0.0.1:{party.port}/ws", f"http://127.0.0.1:{party.port}"
    async with connect(url, origin=origin, proxy=None):
        assert "Too many connections" in await refusal(await party.client().connect())
    await until(lambda: party.server._sockets == 1)
    for _ in range(2):
        await party.client().connect()
    assert "limit of 3 connections" in await refusal(await party.client().connect())

    with suppress(ConnectionClosed):
        for _ in range(240):
            await ben.send("skip")
    assert "limit of 0.01 messages a second" in await refusal(ben)

    await party.start(disk=1)
    await (await ben.connect()).see("prompt", "You have a seat")
    assert "no disk space" in await refusal(await party.join("Cat"))


async def test_a_guest_can_press_only_what_is_on_their_screen(party):
    ben = await party.join("Ben")
    ann = party.person("Ann").key.hex()
    for count, id in enumerate(("start", "game", "late", f"remove {ann}", f"person {ann}"), 1):
        await ben.send("press", id=id, value="Amulet")
        await ben.until(lambda count=count: len(ben.all_of("toasts")) == count)
    assert set(ben.all_of("toasts")) == {"That can't be done now."}
    assert party.host.status.stage == "lobby" and party.host.status.game.id == "doodle"


async def test_a_guesser_is_sent_neither_the_word_nor_the_close_guess_of_another(party):
    party.host.change_words(["xylophonist", "zookeeping", "quarterdeck"])
    ben, cat, eve = [await party.join(name, name == "Eve") for name in ("Ben", "Cat", "Eve")]
    sample = "xylophonist, zookeeping, qua"
    await cat.see("cards", sample)
    party.host.start()
    _, word = await party.start_drawing()
    for guesser in (ben, cat):
        await may_guess(guesser)
    await ben.guess(word[:-1])
    await ben.see("prompt", "is close!")
    await ben.guess(word)
    await ben.see("prompt", "You got it!")
    await ben.send("chat", text=f"it is {word}")
    await ben.draw("box", (1, 1), (9, 9))
    await ben.until(lambda: ben.all_of("toasts"))
    await cat.guess("tuba")
    for other in (cat, eve):
        await other.see("feed", "Ben got it")
        await other.see("feed", "tuba")
        sent = json.dumps(other.frames)
        # The lobby shows everyone how the list begins.
        assert not re.findall(".{,80}(?:xylophon|zookeep|quarterd)", sent.replace(sample, ""))
        assert str(party.host.invite).rpartition("/")[2] not in sent
        assert set("".join(picture_of(other).values())) == {"0"}


async def test_only_its_owner_is_sent_a_hand(tmp_path):
    async with web_party(tmp_path / "guests", "amulet", seed=3) as party:
        ben, eve = await party.join("Ben"), await party.join("Eve", watch=True)
        party.host.start()
        table = await party.table(lambda status: status.my_move)
        anns, bens = ({card.label for card in table.steps[-1].view(s).hand} for s in (0, 1))
        assert anns - bens and bens - anns
        await eve.see("prompt", "Ann spins to see who goes first")
        await ben.see("prompt", "Ann spins to see who goes first")

        def labels(client):
            hand = "\n".join(board_of(client).splitlines()[-6:])
            return {label for label in anns | bens if label in hand}

        await ben.until(lambda: labels(ben) == bens)
        assert "START" in board_of(eve) and not labels(eve)


async def test_someone_who_is_removed_gets_back_by_no_link_and_the_others_by_either(party):
    ben, rat, bat = [await party.join(name) for name in ("Ben", "Rat", "Bat")]
    late = await party.client().connect()
    party.host.remove(party.person("Rat").key)
    assert await refusal(rat) == "The host removed you from the room."
    await late.send("join", name="Rat again")
    assert await refusal(late) == LINK_CHANGED

    await party.start()
    party.host.remove(party.person("Bat").key)
    await until(lambda: party.host.status.removals == 2)
    for removed in (rat, bat):
        for link in (removed.link, party.link):
            again = await party.client(link, removed.token).connect()
            assert await refusal(again) == "The host removed you from the room."
    assert await refusal(await party.client(ben.link).connect()) == LINK_CHANGED
    await (await ben.connect()).see("prompt", "You have a seat")
    await ben.send("chat", text="still here")
    await until(lambda: party.host.history)


async def test_a_slow_guest_misses_frames_and_holds_up_nobody(party):
    await party.start(frames_ahead=5)
    slow, quick = await party.join("Slow"), await party.join("Quick")
    party.host.start()
    table, _ = await party.start_drawing()
    await may_guess(slow)
    slow.confirms, before = False, len(slow.frames)
    for y in range(12):
        table.draw(Mark(Tool.LINE, ((0, y), (9, y))))
        await quick.until(lambda y=y: "1" in picture_of(quick).get(y, ""))
    assert len(slow.frames) - before <= 5 and picture_of(slow) != picture_of(quick)

    before = len(slow.frames)
    await slow.send("seen", frame=10**9)
    await slow.until(lambda: len(slow.frames) > before)
    assert picture_of(slow) == picture_of(quick)

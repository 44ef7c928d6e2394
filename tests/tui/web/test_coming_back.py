"""A guest's place outlasts their page, their peer and the gateway."""

import json
import shutil
from pathlib import Path

from honor_core.sketch.marks import Mark, Tool
from honor_net.peer.group import skip_votes
from honor_net.status import Presence
from honor_net.steps import drawings_in
from honor_tui.serve.guest_folders import BOOKMARK, GuestFolders
from tests.support.web import PERSON, accepted, may_guess, pick_word, picture_of, until, web_party

SAMPLE = Path(__file__).parents[2] / "samples" / "web" / BOOKMARK
WORDS = ("xylophonist", "zookeeping", "quarterdeck")


async def test_guests_of_one_name_have_seats_and_saves_of_their_own(party, honor_home):
    first, second = await party.join("Ann"), await party.join("Ann")
    await until(lambda: len(party.host.status.seats) == 3)
    party.host.start()
    await party.start_drawing()
    await party.start()
    for client, name in ((second, "Ann 3"), (first, "Ann 2")):
        await may_guess(await client.connect())
        await client.send("chat", text=f"I am {name}")
        await client.see("chat", f"{name}: I am {name}")
    homes = [honor_home, *party.folder.iterdir()]
    for kind in ("saves/*.honor", "keys/*.key", "rooms/*.room"):
        assert [len(list(home.glob(kind))) for home in homes] == [1, 1, 1]
    stored = [f"{path}{path.read_bytes()}" for path in party.folder.rglob("*") if path.is_file()]
    assert first.token not in "".join(stored)


async def test_a_second_tab_takes_the_place_of_the_first(party):
    ben = await party.join("Ben")
    tab = await party.client(token=ben.token).connect()
    await ben.see("end", "open in another tab")
    await tab.see("prompt", "You have a seat")


async def test_the_word_language_starts_from_the_browsers(party):
    ben = await party.client().connect(languages=["xx", "fr-CA", "en"])
    await ben.send("join", name="Ben")
    await ben.press("menu")
    assert (await ben.until(lambda: ben.control("language")))["value"] == "fr"


async def test_a_silent_page_is_dropped_and_gets_its_seat_back_from_the_bot(tmp_path):
    async with web_party(tmp_path / "guests", "amulet", "you,open,open", away_after=3) as party:
        await party.night.join("Cat", party.host)
        ben = await party.join("Ben")
        party.host.start()
        await ben.until(lambda: ben.state["screen"] == "board")
        await party.start(drop_seconds=0.5)
        await ben.connect()
        await party.table(lambda status: status.seats[2].presence is Presence.AWAY)
        await until(lambda: ben.closed and not party.server.present)
        assert "end" not in ben.state
        await party.start()
        await ben.connect()
        await party.table(lambda status: status.seats[2].presence is Presence.HERE)


async def test_a_restart_keeps_the_picture_for_guessers(party):
    ben, eve = await party.join("Ben"), await party.join("Eve", watch=True)
    party.host.start()
    table, word = await party.start_drawing()
    table.draw(Mark(Tool.LINE, ((0, 4), (55, 4)), 3))
    await party.start()
    for client in (ben, eve):
        client.frames.clear()
        await client.connect()
        await client.until(lambda client=client: picture_of(client).get(4) == "3" * 56)
    await eve.see("prompt", "You are watching")
    await ben.guess(word)
    await until(lambda: drawings_in(table.steps))


async def draws_again(client, word):
    client.frames.clear()
    await client.connect()
    await client.see("round", word)
    await client.until(lambda: picture_of(client).get(4) == "3" * 56)
    assert client.state["round"]["draws"] and not client.state["banner"]


async def test_a_drawer_keeps_the_word_the_picture_and_the_guesses(tmp_path):
    async with web_party(tmp_path / "guests", seats="open,open,open", words=WORDS) as party:
        ben = await party.join("Ben")
        cat, dan = [await party.night.join(name, party.host, PERSON) for name in ("Cat", "Dan")]
        await dan.until_seated()
        party.host.start()
        word = await pick_word(ben)
        await ben.draw("line", (0, 4), (55, 4), colour=3)
        table = await party.table(lambda status: status.round and status.round.marks)
        await accepted(lambda: cat.table.guess(word))
        await accepted(lambda: dan.table.guess("tuba"))
        await party.table(lambda status: status.round.got and status.round.guesses)

        await party.start(drop_seconds=0.5)
        await ben.connect()
        await until(lambda: ben.closed and not party.server.present)
        await party.start()
        await draws_again(ben, word)
        await ben.draw("line", (0, 9), (55, 9))
        await party.table(lambda status: len(status.round.marks) == 2)
        await ben.press("Accept tuba")
        (drawing,) = await until(lambda: drawings_in(table.steps))
        assert [guess.text for guess in drawing.record.guesses] == [word, "tuba"]
        assert len(drawing.record.marks) == 2
        await until(lambda: not list(party.folder.rglob("*.round")))


async def test_a_drawer_whose_round_was_skipped_is_told(tmp_path, monkeypatch):
    async with web_party(tmp_path / "guests", seats="open,open") as party:
        ben = await party.join("Ben")
        await (await party.night.join("Cat", party.host, PERSON)).until_seated()
        party.host.start()
        await pick_word(ben)
        table = await party.table(lambda status: status.round and status.round.started)
        await party.start()
        with monkeypatch.context() as patch:
            patch.setattr(skip_votes, "SILENT_SECONDS", 0)
            await until(lambda: table.steps[-1].skipped)
        await (await ben.connect()).see("banner", "your turn to draw was skipped")
        await ben.press("OK")
        await ben.until(lambda: "skipped" not in ben.text("banner"))


async def test_someone_who_leaves_is_asked_for_a_name_again(party):
    ben = await party.join("Ben")
    await ben.press("menu")
    await ben.press("Leave the room")
    await ben.see("end", "You have left")
    await until(lambda: len(party.host.status.people) == 1)
    assert "join" in (await ben.connect()).state


async def test_a_stored_bookmark_still_leads_back(party):
    ben = party.client()
    home = GuestFolders(party.folder).with_code(party.host.id, ben.token)
    home.mkdir(parents=True)
    shutil.copy(SAMPLE, home)
    await (await ben.connect()).see("cards", "Ben watching")
    assert json.loads((home / BOOKMARK).read_text()).keys() >= json.loads(SAMPLE.read_text()).keys()

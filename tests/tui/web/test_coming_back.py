"""A guest's place outlasts their page, their peer and the gateway."""

import json
import shutil
from pathlib import Path

from honor_core.sketch.marks import Mark, Tool
from honor_net.status import Presence
from honor_tui.serve.guest_folders import BOOKMARK, GuestFolders
from tests.support.web import may_guess, pick_word, picture_of, until, web_party

SAMPLE = Path(__file__).parents[2] / "samples" / "web" / BOOKMARK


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


async def test_a_restart_keeps_the_picture_for_guessers_and_skips_a_guest_who_draws(party):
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
    await pick_word(ben)
    await party.start()
    await (await ben.connect()).see("cards", "You win!")
    await until(lambda: table.steps[-1].skipped)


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

"""Resume and Past games: damaged saves, very many saves, and games to hand over."""

import asyncio
import os
import shutil
import threading
from functools import partial

import pytest

from honor_core.errors import Problem
from honor_net import opening
from honor_net.plan import Pilot
from honor_net.status import Phase
from honor_net.storage import key_file, past_games, saved_game
from honor_net.storage.key_file import find_keys
from honor_net.table import Table
from honor_tui.start import OpenTable
from tests.support.app import PATIENCE, running
from tests.support.shelves import flip_a_bit, network_game, solo_game


@pytest.mark.parametrize("page", ["r", "g"])
@pytest.mark.parametrize("where", ["header", "entry", "key"])
async def test_a_damaged_game_is_listed_with_what_can_be_done(page, where):
    save = await solo_game(finished=False)
    flip_a_bit(find_keys()[0][0] if where == "key" else save, 300 if where == "entry" else 0)
    async with running() as person:
        await person.press(page)
        await person.see("damaged")
        assert "Amulet" in person.text
        await person.press("enter")
        await person.reach("Dialog")
        assert "backup" in person.page.text


class Reading:
    """Counts the saves and keys that are read, and holds up any save after the first few."""

    def __init__(self, monkeypatch, allowed):
        self.saves = self.keys = self.entries = 0
        self.held, self.release = threading.Event(), threading.Event()
        read_save, read_keys, read_entry = (
            past_games.read_save,
            key_file.read_keys,
            saved_game.read_entry,
        )

        def save(path):
            self.saves += 1
            if self.saves == allowed + 1:
                self.held.set()
                self.release.wait(PATIENCE)
            return read_save(path)

        def keys(path):
            self.keys += 1
            return read_keys(path)

        def entry(raw):
            self.entries += 1
            return read_entry(raw)

        monkeypatch.setattr(past_games, "read_save", save)
        monkeypatch.setattr(key_file, "read_keys", keys)
        monkeypatch.setattr(saved_game, "read_entry", entry)


@pytest.fixture
async def crowded():
    """The newest of 200 games, and the only one that is unfinished."""
    old = await solo_game(finished=True, age=1)
    ((key, _),) = find_keys()
    for number in range(198):
        copy = shutil.copy2(old, old.with_name(f"{number}.honor"))
        text = key.read_text().replace(old.name, os.path.basename(copy))
        key.with_name(f"{number:016x}-00000000.key").write_text(text)
    return await solo_game(finished=False)


@pytest.mark.parametrize("page", ["r", "g"])
async def test_the_newest_game_is_shown_first_and_quitting_reads_no_more(
    crowded, monkeypatch, page
):
    reading = Reading(monkeypatch, allowed=1)
    try:
        async with running() as person:
            await person.reach("HomePage")
            assert (reading.saves, reading.keys) == (0, 0)
            await person.press(page)
            await person.see("at turn")
            await person.until(reading.held.is_set)
            assert reading.keys == 1
            checked = reading.entries
    finally:
        reading.release.set()
    await asyncio.get_running_loop().shutdown_default_executor()
    assert (reading.saves, reading.entries) == (2, checked)


async def test_plain_resume_reads_no_older_save_than_it_needs(crowded, monkeypatch):
    reading = Reading(monkeypatch, allowed=1)
    table = await opening.resume()
    await table.close()
    assert (table.save, reading.saves) == (crowded, 1)


async def test_plain_resume_can_be_cancelled_while_it_looks(crowded, monkeypatch):
    os.utime(crowded, (1e9, 1e9))
    reading = Reading(monkeypatch, allowed=1)
    looking = asyncio.create_task(opening.resume())
    await asyncio.to_thread(reading.held.wait, PATIENCE)
    looking.cancel()
    await asyncio.wait([looking])
    reading.release.set()
    await asyncio.get_running_loop().shutdown_default_executor()
    assert looking.cancelled() and reading.saves == 2


async def test_a_replay_reads_one_key(crowded, monkeypatch):
    reading = Reading(monkeypatch, allowed=1)
    assert saved_game.load_game(crowded).seats[0].mine
    assert reading.keys == 1


async def hen_walks_out(fox, hen):
    fox.start()
    await hen.until(lambda status: status.my_move)
    # Or the bots might finish while Hen is still saying goodbye.
    fox.hold(True)
    await hen.close()
    fox.hold(False)
    await fox.until(lambda status: status.phase is Phase.OVER)
    await fox.close()


async def test_a_finished_game_is_handed_over_from_the_resume_page():
    async with network_game(hen=Pilot()) as tables, running() as person:
        fox, hen, _ = tables
        await hen_walks_out(fox, hen)
        await person.press("r")
        await person.see("over, to hand over")
        await person.see("Hen may have missed the end")
        await person.press("enter")
        await person.reach("ResultsPage")
        await person.see("Stay here to hand it over")
        await person.see(str(fox.invite))
        tables.append(back := await opening.resume(hen.save))
        await back.until(lambda status: status.phase is Phase.OVER)
        assert back.state_hash == fox.state_hash
        await person.see("Hen has the finished game.")
    assert not any(game.missed_end for game in past_games.list_games())


async def test_the_waiting_page_shows_a_long_warning_whole_and_asks_first(monkeypatch):
    warning = " ".join(f"word{number:02}" for number in range(33))
    async with network_game(hen=Pilot()) as (fox, hen, _):
        await hen_walks_out(fox, hen)
        status = Table.status.fget
        monkeypatch.setattr(
            Table, "status", property(lambda t: status(t).with_trouble(Problem(warning)))
        )
        async with running(OpenTable(partial(opening.resume, hen.save))) as person:
            await person.see("Go on with the game")
            assert " ".join(" ".join(person.rows[-4:-1]).split()) == warning
            assert "╰" in person.rows[-5] and "second ending." in person.text
            await person.press("enter")
            await person.see("hand over")
            assert "word32" in person.text and "Wait for them" in person.text
            assert person.table.status.phase is Phase.WAITING

"""What `replay` shows of a game that is still being played."""

import json
import shutil

import pytest

from honor_core.registry import GAMES, find_game
from honor_net.status import Phase
from honor_net.storage.save_file import SaveFile, read_save
from honor_net.storage.saved_game import load_game
from honor_tui.cli import main
from honor_tui.replay.screen import ReplayScreen
from honor_tui.start import ShowPage
from tests.support.app import running
from tests.support.shelves import network_game, solo_game


def rewind(save):
    """To just before the winning move."""
    entries = read_save(save).entries
    save.unlink()
    file = SaveFile.create(save)
    for entry in entries[:-1]:
        file.append(entry, sync=False)
    file.close()


async def played(seats):
    async with network_game(seats) as tables:
        tables[0].start()
        for table in tables:
            await table.until(lambda status: status.phase is Phase.OVER)
    return [table.save for table in tables]


@pytest.fixture
def shown(capsys):
    def seats_whose_cards_are_in(save):
        assert main(["replay", str(save), "--json"]) == 0
        header, *turns = map(json.loads, capsys.readouterr().out.splitlines())
        assert turns and [len(hand) for hand in header["hands"]] == [3, 3]
        held = {s for line in (header, *turns) for s, hand in enumerate(line["hands"]) if any(hand)}
        return held | {turn["seat"] for turn in turns if any(turn["drew"])}

    return seats_whose_cards_are_in


async def test_each_sees_only_their_own_cards_until_the_game_is_over(shown, tmp_path):
    saves = await played("you,open")
    assert [shown(save) for save in saves] == [{0, 1}] * 3
    for save in saves:
        rewind(save)
    assert [shown(save) for save in saves] == [{0}, {1}, set()]
    assert shown(shutil.copy(saves[0], tmp_path / "copy.honor")) == set()
    for save, seat in zip(saves, (0, 1, None), strict=True):
        async with running(ShowPage(lambda save=save: ReplayScreen(load_game(save)))) as person:
            await person.reach("ReplayScreen")
            for key in ("down", "v", "down", "v", "end"):
                await person.press(key)
                assert person.page.board.scene.viewer == seat


async def test_a_spectator_does_not_see_the_hand_of_a_host_who_plays_bots(shown):
    saves = await played("you,easy")
    for save in saves:
        rewind(save)
    assert [shown(save) for save in saves] == [{0}, set()]


async def test_an_unfinished_game_on_one_machine_shows_everything(shown, tmp_path):
    rewind(save := await solo_game(finished=True))
    assert shown(save) == shown(shutil.copy(save, tmp_path)) == {0, 1}


@pytest.mark.parametrize("game_id", GAMES)
def test_by_default_a_game_shows_its_transcript_only_if_it_has_no_secrets(game_id):
    from honor_core.game import Game, Setup
    from honor_core.house_rules import settle

    game = find_game(game_id)
    start = game.start(Setup(settle(game.house_rules, {}), (None,) * 4))
    lines = list(Game.masked_transcript(game, start, [], ()))
    assert lines == ([{}] if game_id == "amulet" else list(game.transcript(start, [])))

"""What each release stored must open whole in this one. The samples are never remade."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from honor_net.opening import resume_room
from honor_net.storage.folders import keys_dir, progress_path, rooms_dir, settings_path
from honor_net.storage.save_file import read_save
from honor_net.storage.saved_game import load_game
from honor_net.storage.verify import verify
from honor_tui.cli import main
from honor_tui.progress.store import ProgressStore
from honor_tui.settings import Settings, read_settings
from honor_tui.sketch.practice_history import gallery_of
from tests.support.mqtt import at, embedded

SAMPLES = Path(__file__).parent / "samples"
V1 = SAMPLES / "v1"
EXPECTED = {
    f"{listing.parent.name}/{name}": facts
    for listing in sorted(SAMPLES.glob("v*/expected.json"))
    for name, facts in json.loads(listing.read_text("utf-8")).items()
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_save_of_each_version_is_the_same_game(name):
    saved = load_game(SAMPLES / name)
    assert verify(SAMPLES / name).sound
    assert name.startswith(f"v{read_save(SAMPLES / name).version}/")
    assert EXPECTED[name] == {
        "winner": saved.winner,
        "steps": len(saved.steps),
        "words": [step.drawing.record.word for step in saved.steps if step.drawing],
        "state_hash": saved.state_hash,
    }


def test_a_save_of_version_2_tells_of_each_request():
    report = verify(SAMPLES / "v2/requests.honor")
    assert [line.partition(": ")[2] for line in report.lines if line.startswith("Entry ")] == [
        "Ben paused the game.",
        "Ann ended Ben's pause.",
        "Eve took over Easy's seat.",
        "Cat gave up their seat. A bot plays on as Medium.",
        "Ann was removed by the host. A bot has the seat. (Signed by Ben and Eve.)"
        " (The order is from a new host, Ben.)",
        "The host ended the game. Nobody wins.",
    ]


def test_a_save_with_languages_tells_its_round_in_each():
    step = next(step for step in load_game(SAMPLES / "v2/languages.honor").steps if step.drawing)
    assert [guess.text for guess in step.drawing.record.guesses] == ["ジャグチ", "los grifos"]
    for language, word in ("de", "Wasserhahn"), ("ja", "蛇口"), ("es", "grifo"):
        assert f'Anke drew "{word}"' in step.in_language(language).lines(None)[-1]


def test_an_unfinished_game_of_version_1_resumes_with_its_key(tmp_path):
    save = Path(shutil.copy(V1 / "unfinished.honor", tmp_path))
    (key,) = V1.glob("*-*.key")
    keys_dir().mkdir(parents=True)
    shutil.copy(key, keys_dir())
    before = read_save(save).entries
    assert main(["resume", str(save), "--autopilot", "easy", "--pace", "0"]) == 0
    assert load_game(save).finished
    assert read_save(save).entries[: len(before)] == before


async def test_a_room_of_version_1_comes_back_with_its_score_and_chat():
    rooms_dir().mkdir(parents=True)
    shutil.copy(V1 / "evening.room", rooms_dir())
    async with embedded() as server:
        room = await resume_room(broker=at(server.port))
        status, history = room.status, room.history
        await room.close()
    assert (status.hosting, status.games_played, status.rules["length"]) == (True, 3, 28)
    assert {person.name: person.points for person in status.people} == {"Fox": (0,), "Hen": (3,)}
    assert [(line.name, line.text) for line in history] == [
        ("Hen", "good luck"),
        ("Fox", "same time next week?"),
    ]


def test_settings_of_version_1_are_read():
    settings_path().parent.mkdir(parents=True)
    shutil.copy(V1 / "settings.json", settings_path())
    broker = "mqtts://hen@broker.example.org"
    chosen = ("Hen", 2, "light", "256", "ascii", False, "fast", False, False, broker, ("amulet",))
    assert read_settings() == (Settings(*chosen), None)


def test_progress_of_version_1_is_read_and_a_change_keeps_the_rest():
    progress_path().parent.mkdir(parents=True)
    shutil.copy(V1 / "progress.json", progress_path())
    ProgressStore().change_practice(lambda practice: practice.with_word("dog", own=False))
    store = ProgressStore()
    kept = store.read()
    dailies, puzzles, practice = kept.dailies, kept.puzzles, kept.practice
    assert (store.problem, dailies.streak(date(2026, 5, 12)), dailies.best) == (None, 2, 520)
    assert dailies.results[date(2026, 5, 3)].on_the_day is False
    assert dailies.parts(date(2026, 5, 12)) == (85, 0)
    assert (puzzles.solved, puzzles.failed, puzzles.level) == (("a1", "c3"), ("b2",), 1)
    assert (kept.opponents.against("Pip").won, kept.opponents.games) == (1, ("5f3a",))
    assert (practice.guessed, practice.had_guessed) == (("cat", "dog"), ("house",))
    assert (practice.bests.score, practice.bests.drawing.word) == (97, "house")
    (drawing,), _ = gallery_of(practice, [], "Fox")
    assert (drawing.record.guessed, drawing.record.marks[-1].tool) == (True, "fill")

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from pathlib import Path

import msgspec
import pytest

from honor_core.sketch.record import Ending, Guess, Verdict
from honor_net.storage.folders import progress_path
from honor_tui.progress import dailies, file, opponents, practice, puzzles
from honor_tui.progress.file import Progress, ProgressFile
from honor_tui.progress.opponents import Tally
from honor_tui.progress.puzzles import Puzzles
from honor_tui.progress.store import ProgressStore

SAMPLE = Path(__file__).parents[2] / "samples/v1/progress.json"


def solve(store, puzzle, solved=True):
    return store.change_puzzles(lambda old: old.with_attempt(puzzle, solved=solved, level=2))


def solved_on_disk():
    return ProgressStore().read().puzzles.solved


def put(data):
    progress_path().parent.mkdir(parents=True, exist_ok=True)
    progress_path().write_bytes(data)


def test_reading_writes_nothing():
    store = ProgressStore()
    assert (store.read().puzzles, store.problem) == (Puzzles(), None)
    assert not list(progress_path().parent.glob("progress*"))


def test_a_failed_puzzle_can_be_solved_later_and_then_stays_solved():
    store = ProgressStore()
    assert solve(store, "a", solved=False) == Puzzles((), ("a",), 2)
    assert solve(store, "a") == solve(store, "a", solved=False) == Puzzles(("a",), (), 2)


def test_a_game_counts_once_whichever_window_reports_it():
    for game in ("one", "one", "two"):
        after = ProgressStore().change_opponents(
            lambda old, game=game: old.with_game(game, {"Pip": "won", "Moss": "lost"})
        )
    assert (after.against("Pip"), after.against("Moss")) == (Tally(won=2), Tally(lost=2))


def test_windows_that_write_at_once_lose_nothing(monkeypatch):
    monkeypatch.setattr(file, "LOCK_SECONDS", 60)
    windows = [ProgressStore() for _ in range(4)]

    def play(window):
        for number in range(10):
            solve(windows[window], f"{window}-{number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(4)))
    assert [len(window.read().puzzles.solved) for window in windows] == [40] * 4


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "damaged"),
        (b'{"version": 1, "puzz', "damaged"),
        (b'{"version": 1, "puzzles": {"solved": ["\xff"]}}', "damaged"),
        (b"[]", "damaged"),
        (b'{"version": 0}', "damaged"),
        (b'{"version": 1, "x": ' + b"[" * 100_000, "damaged"),
        (b'{"version": 1, "puzzles": {"level": "high"}}', "$.puzzles.level"),
        (b'{"version": 1, "dailies": {"results": {"soon": {"score": 1}}}}', "damaged"),
        (b'{"version": 1, "dailiez": {"best": 500}}', "$.dailiez"),
        (b'{"version": 1, "opponents": {"tallies": {"Cog": {"wom": 9}}}}', "tallies.Cog.wom"),
        (SAMPLE.read_bytes().replace(b'"millis"', b'"milis"', 1), "guesses[0].milis"),
        (b'{"version": 1, "dailies": {"results": {"2026-05-01": {"score": -5}}}}', ".score"),
        (b'{"version": 1, "dailies": {"begun": {"2026-05-01": [-5]}}}', "$.dailies.begun"),
        (b'{"version": 1, "practice": {"bests": {"score": 1%s}}}' % (b"0" * 400), "bests.score"),
        (b'{"version": 2, "puzzles": 7}', "Please upgrade"),
    ],
    ids=range(15),
)
def test_a_damaged_or_newer_file_is_reported_and_kept(data, said):
    put(data)
    store = ProgressStore()
    store.read()
    assert said in store.problem.line and str(store.path) in store.problem.line
    assert solve(store, "a").solved == ("a",)
    assert store.problem and progress_path().read_bytes() == data
    progress_path().unlink()
    store.save()
    assert (store.problem, solved_on_disk()) == (None, ("a",))


def test_a_guest_is_told_of_damage_without_the_path():
    put(b"{")
    store = ProgressStore(explain=lambda problem, instead: instead if problem.private else problem)
    store.read()
    assert "damaged" in store.problem.line and "progress.json" not in store.problem.line


def test_a_full_disk_keeps_the_old_file_and_the_change_is_saved_later(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    store = ProgressStore()
    solve(store, "a")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert solve(store, "b").solved == ("a", "b")
    assert "disk is full" in store.problem.line and solved_on_disk() == ("a",)
    solve(ProgressStore(), "c")
    solve(store, "d")
    assert (store.problem, solved_on_disk()) == (None, ("a", "c", "b", "d"))


def test_a_window_that_keeps_the_lock_delays_a_change_and_does_not_lose_it(monkeypatch):
    monkeypatch.setattr(file, "LOCK_SECONDS", 0)
    store = ProgressStore()
    with closing(ProgressFile.lock(store.path)):
        solve(store, "a")
        assert "Another window" in store.problem.line
    store.save()
    assert solved_on_disk() == ("a",)


def test_a_value_of_the_wrong_type_never_reaches_the_file():
    solve(ProgressStore(), "a")
    with pytest.raises(msgspec.ValidationError):
        solve(ProgressStore(), 7)
    assert solved_on_disk() == ("a",)


def test_a_file_with_every_part_at_its_limit_can_be_read():
    def ids(count):
        return tuple(f"{number:064}" for number in range(count))

    days = (date.fromordinal(740_000 + day) for day in range(dailies.MOST_RESULTS))
    results = dict.fromkeys(days, dailies.DailyResult(700, (100,) * 7))
    guesses = (Guess("猫" * 40, Verdict.WRONG, 20_000),) * practice.MOST_GUESSES
    count = practice.MOST_OWN_PICTURES + practice.MOST_BOT_PICTURES
    marks = bytes(practice.MOST_PICTURE_BYTES // count)
    picture = practice.Picture("id", "猫" * 40, True, "medium", Ending.TIME, 180.0, guesses, marks)
    full = Progress(
        dailies.Dailies(results, begun=dict.fromkeys([*results][: dailies.MOST_BEGUN], (100,) * 6)),
        Puzzles(ids(puzzles.MOST_PUZZLES), ids(puzzles.MOST_PUZZLES)),
        opponents.Opponents(games=ids(opponents.MOST_GAMES)),
        practice.Practice(guessed=ids(1000), had_guessed=ids(1000), gallery=(picture,) * count),
    )
    ProgressStore().change(lambda _: full)
    assert ProgressStore().read() == full


def test_a_file_too_large_to_read_is_kept():
    put(data := b'{"version": 1}'.ljust(file.LARGEST_FILE))
    store = ProgressStore()
    solve(store, "a")
    assert "larger" in store.problem.line and progress_path().read_bytes() == data

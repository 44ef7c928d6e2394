"""A date's daily never changes."""

from datetime import date, timedelta

from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.languages import LANGUAGES
from honor_core.sticky_pit.puzzles.pool import lines_of
from honor_tui.daily.pool import FOLDER, TRANSLATED, daily_for
from scripts.daily_pool import PIN, fingerprint

DAILIES = [daily_for(date(2027, 1, 1) + timedelta(days)) for days in range(366)]


def words(subjects):
    return [subject.answers.word for subject in subjects]


def test_the_pool_is_as_it_was_frozen_and_reads_no_other_words_or_pictures(monkeypatch):
    for table in ("word_table._rows", "pictures._rows"):
        monkeypatch.setattr(f"honor_core.sketch.{table}", None)
    assert fingerprint() == PIN.read_text().strip()


def test_the_guessing_bot_still_knows_every_word_to_draw():
    to_draw = {line.split("\t")[0].split("|")[0] for line in lines_of(FOLDER / "draw.tsv")}
    assert to_draw <= set(guessable_words())


def test_a_day_has_six_different_words_in_every_language():
    assert {"en", *TRANSLATED} == set(LANGUAGES)
    for daily in (*DAILIES, daily_for(date.min), daily_for(date.max)):
        assert len({*words(daily.to_guess), *words(daily.to_draw)}) == 6
        assert all(each.marks for each in daily.to_guess)
        assert not any(each.marks for each in daily.to_draw)


def test_repeats_are_far_apart():
    assert len({daily.puzzle.game for daily in DAILIES}) == 366
    assert len({word for daily in DAILIES[:100] for word in words(daily.to_guess)}) == 300
    for start in range(0, 350, 7):
        assert len({w for daily in DAILIES[start : start + 14] for w in words(daily.to_draw)}) == 42

"""What practice keeps and scores, the bot's thoughts, and finishing a guessed picture."""

from dataclasses import replace

import pytest

from honor_core.chance import Stream
from honor_core.sketch.marks import Mark, Tool
from honor_core.sketch.word_table import level_of
from honor_net.storage.folders import progress_path
from honor_net.storage.pictures import unpack_picture
from honor_tui.progress.practice import Bests, Practice, Quickest
from honor_tui.progress.store import ProgressStore
from honor_tui.sketch.practice import BOT, PERSON, PracticeRound
from honor_tui.sketch.practice_history import Played, bests_of, gallery_of, keep_round
from tests.support.app import running
from tests.support.sketching import (
    LONG_STEPS_HOUSE,
    Clock,
    drawing_in_practice,
    drawing_of,
    keys,
    practising,
)

HOUSE = Mark(Tool.PEN, ((20, 16), (28, 8), (36, 16), (20, 16), (20, 32), (36, 32), (36, 16)))


def begun(drawer, word=None, level="medium", seconds=90, hints=True, language="en", seed=1):
    return PracticeRound(drawer, level, seconds, hints, [], Stream(seed), Clock(), language, word)


def played(name, word="house", points=80, seconds=12.0):
    drawing = drawing_of(word, [HOUSE])
    drawing = replace(drawing, record=replace(drawing.record, seconds=seconds))
    return Played(name, word, "hard", drawing, points)


def points_for(word="anvil", after=18, **settings):
    round_ = begun(BOT, word, **settings)
    round_.clock.now += after
    round_.guess(word)
    return round_.points


def test_harder_settings_score_more():
    assert [points_for(level=level) for level in ("easy", "medium", "hard")] == [72, 90, 112]
    assert points_for(hints=False) == 112
    assert points_for(level="hard", hints=False, seconds=30) == 153
    assert points_for("house", level="hard") == 90
    for after in (1, 29):
        by_time = [points_for(seconds=seconds, after=after) for seconds in range(30, 181, 15)]
        assert by_time == sorted(set(by_time), reverse=True)
    assert points_for(seconds=180, after=170) == 35


@pytest.mark.parametrize(("level", "levels"), [("easy", {"easy"}), ("hard", {"medium", "hard"})])
def test_the_level_chooses_the_words(level, levels):
    drawn = [begun(BOT, level=level, seed=seed).word for seed in range(5)]
    offered = begun(PERSON, level=level).view.offers
    assert set(map(level_of, drawn)) == set(map(level_of, offered)) == levels


def thoughts_about_a_house(word, language):
    round_ = begun(PERSON, word, hints=False, language=language)
    round_.advance()
    assert round_.thought == ""
    round_.draw(HOUSE)
    thoughts = []
    while not round_.result and len(round_.view.guesses) < 2:
        round_.advance()
        thoughts.append(round_.thought)
        round_.clock.now += 1
    return list(dict.fromkeys(thoughts)), round_


def test_the_bot_thinks_aloud_in_the_players_language_and_moves_on_after_a_wrong_guess():
    thoughts, round_ = thoughts_about_a_house("bicycle", "de")
    assert thoughts[0] == "I see... Haus?" and len(thoughts) > 1
    assert round_.view.guesses[0].text == "Haus"


def test_the_bot_never_says_the_answer_without_scoring():
    thoughts, round_ = thoughts_about_a_house("house", "de")
    assert thoughts[0] == "Wait... I think I know!" and round_.result.record.guessed


async def test_a_guessed_picture_can_be_finished_and_is_in_the_gallery_of_the_next_run():
    async with drawing_in_practice() as person:
        await keys(person, LONG_STEPS_HOUSE)
        await person.wait(3)
        await person.see("Rivet (medium): Wait... I think I know!")
        await person.wait(20)
        await person.see("New word for the bot: 1 so far.")
        guessed, points = person.page.rounds[0].record, person.page.points
        person.app.stray_keys.stop()
        await keys(person, "space 2 space left space enter")
        await person.see("Space: draw on.")
        # The program ends in the middle of this second go.
        await keys(person, "space 6 space up")
        await person.see("Finish your picture")
        assert person.page.points == points
    kept = ProgressStore().read().practice
    (picture,) = kept.gallery
    marks = unpack_picture(picture.marks)
    assert marks[: len(guessed.marks)] == guessed.marks
    assert {mark.colour for mark in marks} == {1, 2, 6}
    assert kept.bests == Bests(points, points, 1, None, Quickest(guessed.seconds, "house"))
    async with running() as person:
        await keys(person, "p b")
        await person.see("from your pictures: 1 of")
        await keys(person, "escape g")
        await person.see("You drew for Rivet")
        assert person.page.panel.canvas.marks == marks


async def test_a_damaged_file_is_reported_and_practice_goes_on():
    progress_path().parent.mkdir(parents=True, exist_ok=True)
    progress_path().write_text("{")
    async with practising("guess") as person:
        await person.press(*person.page.round.word, "enter")
        await person.see("The progress file")
        await person.press("b")
        await person.see("Words you have guessed: 1 of")
    assert progress_path().read_text() == "{"


def test_a_word_counts_once_and_only_a_beaten_best_is_news():
    def keep(round_, score):
        return keep_round(ProgressStore(), round_, bests_of(round_, score, 1))

    assert keep(played("a"), 80) == ["New word for the bot: 1 so far."]
    assert keep(played("b", points=70, seconds=20.0), 150) == []
    assert keep(played("c", points=90, seconds=5.0), 90) == [
        "Your best round!",
        "Your quickest picture!",
    ]
    assert keep(played("d"), 170) == ["Your best score!"]
    kept = ProgressStore().read().practice
    assert (kept.had_guessed, kept.bests.drawing) == (("house",), Quickest(5.0, "house"))


def a_picture():
    keep_round(ProgressStore(), played("a"))
    return ProgressStore().read().practice.gallery[0]


def test_the_gallery_keeps_the_latest_and_the_bots_pictures_push_out_none_of_ones_own():
    picture, kept = a_picture(), Practice()
    for number in range(200):
        kept = kept.with_picture(replace(picture, id=str(number), own=number < 100))
    assert [int(each.id) for each in kept.gallery] == [*range(40, 100), *range(170, 200)]
    for number in range(7):
        kept = kept.with_picture(replace(picture, id=f"big {number}", marks=bytes(100_000)))
    assert [each.id for each in kept.gallery] == [f"big {number}" for number in range(1, 7)]


def test_a_damaged_picture_is_counted_and_the_others_show():
    picture = a_picture()
    kept = Practice(gallery=(replace(picture, id="cut", marks=picture.marks[:-1]), picture))
    drawings, damaged = gallery_of(kept, [], "Fox")
    assert ([each.names for each in drawings], damaged) == ([("Fox", "Anvil")], 1)

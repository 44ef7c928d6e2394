import os
import subprocess
import sys
from itertools import pairwise

import pytest

from honor_core.chance import Stream
from honor_core.errors import UsageError
from honor_core.game import LEVELS
from honor_core.sketch import guesser as guesser_module
from honor_core.sketch.artist import PIXELS_A_MARK, draw, trace
from honor_core.sketch.bot_race import play_race
from honor_core.sketch.bot_round import drawing_seconds, guess_round, play_round
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.classifier import BRIGHTEST, SCRIBBLE, first_network, shipped
from honor_core.sketch.guessable import first_words, guessable_words
from honor_core.sketch.guesser import Guesser, impressions
from honor_core.sketch.hints import hint
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Tool
from honor_core.sketch.pictures import pictures
from honor_core.sketch.preprocess import see
from honor_core.sketch.record import BLANK_PIXELS, Ending, Verdict
from honor_core.sketch.round import RoundRules
from honor_core.sketch.vocabulary import known_words
from scripts.training import quickdraw, scoring
from scripts.training.scribbles import random_marks

INKED = Canvas([Mark(Tool.BOX, ((0, 0), (20, 20)))]).pixels


def house(x=10, y=4, **style):
    """In straight lines, as the cursor keys draw it."""
    return [
        Mark(Tool.BOX, ((x, y + 8), (x + 16, y + 20)), **style),
        Mark(Tool.PEN, ((x, y + 8), (x + 8, y), (x + 16, y + 8)), **style),
        Mark(Tool.BOX, ((x + 6, y + 13), (x + 10, y + 20)), **style),
    ]


def best(marks, count=1):
    return list(impressions(Canvas(marks).pixels))[:count]


@pytest.fixture
def believing(monkeypatch):
    """Stands in for the network, to test what the bot does with a belief."""
    return lambda **beliefs: monkeypatch.setattr(
        guesser_module, "impressions", lambda _, words: beliefs
    )


def aloud(guesser, hint=""):
    ticks = (tick / 4 for tick in range(360))
    return [(now, guess) for now in ticks if (guess := guesser.look(INKED, hint, now))]


def said(guesser, hint=""):
    return [guess for _, guess in aloud(guesser, hint)]


def test_most_words_are_drawn_in_more_than_one_way():
    assert sum(len(pictures(word)) > 1 for word in first_words()) > 0.9 * len(first_words())


def test_every_picture_is_drawn_on_the_canvas_in_short_marks_and_nine_in_ten_are_guessed():
    right = []
    for word in known_words():
        for picture in pictures(word):
            marks = trace(picture, Stream(word))
            assert marks[0].tool is Tool.PEN and Canvas(marks).inked > 2 * BLANK_PIXELS
            assert all(0 < len(mark.points) <= PIXELS_A_MARK for mark in marks)
            assert all(0 <= x < WIDTH and 0 <= y < HEIGHT for m in marks for x, y in m.points)
            assert drawing_seconds(marks, 30) < 15
            right.append(word in best(marks, 3))
    assert sum(right) >= 0.9 * len(right)


def test_the_outline_comes_first():
    def reach(stroke):
        xs, ys = zip(*stroke, strict=True)
        return abs(complex(max(xs) - min(xs), max(ys) - min(ys)))

    for word in known_words():
        for picture in pictures(word):
            assert reach(picture.strokes[0]) >= 0.95 * max(map(reach, picture.strokes)), word


def test_rounds_differ_and_a_seed_repeats():
    assert len({draw("cat", Stream(n)) for n in range(10)}) == 10
    assert draw("Bikes", Stream(1)) == draw("bicycle", Stream(1))
    with pytest.raises(UsageError, match="can't draw"):
        draw("zeitgeist", Stream(1))


def test_the_weights_are_for_todays_words_and_every_sum_is_exact():
    assert shipped().labels == (*guessable_words(), SCRIBBLE)
    assert set(known_words()) == set(guessable_words()) and len(known_words()) >= 220
    assert first_network().labels == (*first_words(), SCRIBBLE)
    for weights, _, _ in (*shipped().stages, *first_network().stages):
        assert abs(weights).sum(axis=0).max() * BRIGHTEST < 2**24


def test_a_bot_kept_to_some_words_says_no_others_and_is_no_surer_of_them():
    pixels, words = Canvas(house()).pixels, ("church", "tent", "zeitgeist")
    every = impressions(pixels)
    assert impressions(pixels, words) == {word: every[word] for word in ("church", "tent")}
    guesser = Guesser("hard", Stream(1), words=words)
    assert {guesser.last_guess(pixels, "") for _ in range(3)} == {"church", "tent", None}
    assert not play_round("sun", "hard", 90, True, Stream(1), words=words).guessed
    for kept, won in (words, False), (None, True):
        race = play_race("sun", {1: "hard"}, RoundRules(30, True), Stream(1), words=kept)
        assert bool(race.guesses) == won


def test_a_small_keyboard_house_is_a_house():
    assert best(house()) == best(house(width=2)) == ["house"]


@pytest.mark.parametrize(
    "marks",
    [
        house(x=39, y=15),
        house(colour=6),
        [*house(), Mark(Tool.PEN, ((50, 33),))],
        [Mark(Tool.LINE, ((30, 0), (50, 30))), Mark(Tool.ERASER, ((30, 0), (50, 30))), *house()],
    ],
    ids=["off-centre", "coloured", "stray dot", "erased"],
)
def test_place_colour_and_slips_change_nothing_that_the_bot_sees(marks):
    assert (see(Canvas(marks).pixels) == see(Canvas(house()).pixels)).all()


def test_a_filled_house_is_a_house():
    roof, walls, sky = (18, 9), (12, 20), (0, 0)
    assert best([*house(), Mark(Tool.FILL, (roof,), 2), Mark(Tool.FILL, (walls,), 4)]) == ["house"]
    assert best([*house(colour=8), Mark(Tool.FILL, (sky,), 1)]) == ["house"]
    assert best([*house(), Mark(Tool.FILL, (roof,), 1)]) == ["house"]


def test_nothing_is_said_of_a_blank_or_flooded_canvas():
    for marks in [], [Mark(Tool.FILL, ((0, 0),))]:
        assert Guesser("hard", Stream(1)).last_guess(Canvas(marks).pixels, "") is None


def test_guesses_are_4_seconds_apart_never_repeat_and_come_sooner_at_higher_levels(believing):
    believing(cat=0.4, sun=0.3, star=0.2, fish=0.1)
    finished = []
    for level in LEVELS:
        times, guesses = zip(*aloud(Guesser(level, Stream(1))), strict=True)
        assert guesses == ("cat", "sun", "star", "fish")
        assert all(later - earlier >= 4 for earlier, later in pairwise((0, *times)))
        finished.append(times[-1])
    assert finished[0] > finished[1] > finished[2]


def test_a_hint_rules_words_out_but_never_in(believing):
    believing(star=0.5, sun=0.3, cat=0.1, car=0.001)
    assert said(Guesser("hard", Stream(1)), "___") == ["sun", "cat"]
    assert said(Guesser("hard", Stream(1)), "__r") == []


def test_it_uses_the_name_that_fits_the_hint(believing):
    believing(bicycle=0.9)
    assert said(Guesser("hard", Stream(1)), "b___") == ["bike"]


def test_it_remembers_what_was_said_and_follows_up_a_close_guess(believing):
    believing(bicycle=0.4, sun=0.3, cat=0.2, car=0.1)
    guesser = Guesser("hard", Stream(1), said=["Bike"])
    guesser.heard("cat", Verdict.CLOSE)
    assert said(guesser) == ["car", "sun"]


def test_done_drawing_leaves_three_last_guesses(believing):
    believing(cat=0.4, sun=0.3, star=0.2, fish=0.1)
    guesser = Guesser("easy", Stream(1))
    assert [guesser.last_guess(INKED, "") for _ in range(4)] == ["cat", "sun", "star", None]


def test_a_bot_with_nothing_to_go_on_still_makes_its_last_guesses(believing):
    believing(umbrella=0.01, bicycle=0.005, cat=0.002, fish=0.001, star=0.0005)
    guesser = Guesser("easy", Stream(1), said=["star"])
    guesses = [guesser.last_guess(INKED, "____") for _ in range(4)]
    assert guesses == ["bike", "fish", "umbrella", None]


def test_the_hint_alone_does_not_give_a_last_guess_the_word():
    words = sorted(known_words())
    wins = 0
    for word in words:
        guesser, pixels = Guesser("hard", Stream(1)), Canvas(random_marks(Stream(word))).pixels
        blanks = hint(word, 0.9, b"salt")
        wins += word in [guesser.last_guess(pixels, blanks) for _ in range(3)]
    assert wins < 0.15 * len(words)


@pytest.mark.parametrize(("hints", "words"), [(False, ("cat", "tree")), (True, ("zebra", "camel"))])
def test_the_word_makes_no_difference_to_the_guesses_at_a_picture(hints, words):
    rounds = [guess_round(word, house(), "hard", 90, hints, Stream(1)) for word in words]
    assert rounds[0].guesses[0].text == rounds[1].guesses[0].text == "house"
    assert [record.ending for record in rounds] == [Ending.TIME] * 2
    assert hints or rounds[0].guesses == rounds[1].guesses


def test_hints_and_scribbles_win_under_15_percent_of_rounds():
    words = known_words()
    rounds = [guess_round(w, random_marks(Stream(w)), "hard", 90, True, Stream(w)) for w in words]
    assert sum(record.won for record in rounds) < 0.15 * len(rounds)


def test_a_round_between_bots_repeats_and_ends_at_the_right_guess():
    record = play_round("umbrella", "medium", 90, True, Stream(3))
    assert record == play_round("umbrella", "medium", 90, True, Stream(3))
    assert (record.ending, record.guesses[-1].text) == (Ending.GUESSED, "umbrella")
    assert record.guesses[-1].marks == len(record.marks) and 4 <= record.seconds < 90


def test_only_a_look_loads_numpy_and_then_on_one_thread():
    program = """
import sys, psutil
from honor_core.chance import Stream
from honor_core.sketch import bot_round, wordlist
bot_round.draw("cat", Stream(1)), bot_round.Guesser("hard", Stream(1))
threads, early = psutil.Process().num_threads(), "numpy" in sys.modules
bot_round.play_round("cat", "hard", 90, True, Stream(1))
print(early, "numpy" in sys.modules, psutil.Process().num_threads() > threads)
"""
    env = os.environ | {"OPENBLAS_NUM_THREADS": "4"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=env, timeout=120)
    assert printed.split() == [b"False", b"True", b"False"]


def test_half_the_ink_is_half_the_length_in_the_order_drawn():
    square = [[(0, 0), (35, 0)], [(35, 0), (35, 20)], [(35, 20), (35, 35), (0, 35), (0, 0)]]
    assert [mark.points[-1] for mark in scoring.first_half(square)] == [(45, 0), (45, 20), (45, 35)]


@pytest.mark.skipif(not quickdraw.FOLDER.is_dir(), reason="the Quick, Draw! sample is absent")
def test_no_drawing_is_in_two_splits():
    splits = [set(map(repr, quickdraw.drawings("sun", s))) for s in ("train", "validation", "test")]
    assert all(splits) and len(set.union(*splits)) == sum(map(len, splits))

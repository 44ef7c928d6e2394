import pytest
from hypothesis import given
from hypothesis import strategies as st

from honor_core.chance import Stream
from honor_core.sketch.hints import fits, hint
from honor_core.sketch.matching import is_right, judge, normalise
from honor_core.sketch.record import MAX_WORD, Verdict
from honor_core.sketch.vocabulary import alternatives, known_as, known_words, offer


@pytest.mark.parametrize(
    ("guess", "word"),
    [
        ("  CAT!", "cat"),
        ("the cats", "a cat"),
        ("creme brulee", "Crème brûlée"),
        ("icecream", "ice-cream"),
        ("a frame", "A-frame"),
        ("aframe", "A-frame"),
        ("rubiks cube", "Rubik’s cube"),
        ("buses", "bus"),
        ("butterflies", "butterfly"),
        ("knife", "knives"),
        ("snowmen", "snowman"),
        ("teeth", "tooth"),
        ("STRASSE", "Straße"),
        ("lodz", "Łódź"),
        ("ｃａｔ", "cat"),
        ("ЁЖ", "еж"),
        ("猫。", "猫"),
        ("❤", "❤️"),
        ("the", "The"),
    ],
)
def test_a_guess_is_right_whatever_its_dress(guess, word):
    assert judge(guess, word) is Verdict.RIGHT
    assert is_right(word, guess)


@pytest.mark.parametrize(
    ("guess", "word"),
    [
        ("elefant", "elephant"),
        ("hosue", "house"),
        ("car", "cat"),
        ("ice", "ice cream"),
        ("snow", "snowman"),
        ("red car", "car"),
        ("かき", "かきね"),
    ],
)
def test_a_near_miss_is_close(guess, word):
    assert judge(guess, word) is Verdict.CLOSE


@pytest.mark.parametrize(
    ("guess", "word"),
    [
        ("dog", "cat"),
        ("", "cat"),
        ("", ""),
        ("?", "cat"),
        ("cares", "car"),
        ("pple", "a"),
        ("the", "the moon"),
        ("かぎ", "かき"),
        ("कुल", "कल"),
        ("🐶", "🐱"),
    ],
)
def test_another_word_is_wrong(guess, word):
    assert judge(guess, word) is Verdict.WRONG


@pytest.mark.parametrize(
    ("guess", "word"),
    [("bikes", "bicycle"), ("plane", "airplane"), ("a phone", "cell phone"), ("bicycle", "Bike")],
)
def test_a_listed_alternative_is_right(guess, word):
    assert is_right(guess, word, alternatives(word))
    assert not is_right(guess, word)


@given(st.text(max_size=MAX_WORD))
def test_any_word_with_something_in_it_can_be_guessed(word):
    assert is_right(word, word) == bool(normalise(word))


def test_a_letter_shows_at_half_time_and_another_at_three_quarters():
    hints = [hint("ice cream", gone, b"salt") for gone in (0, 0.49, 0.5, 0.74, 0.75, 1)]
    assert hints[0] == "___ _____"
    assert [each.count("_") for each in hints] == [8, 8, 7, 7, 6, 6]
    assert fits("ice cream", hints[4]) and fits(hints[4].replace("_", "x"), hints[2])
    assert len({hint("ice cream", 1, bytes([salt])) for salt in range(20)}) > 5


@pytest.mark.parametrize(
    ("word", "blanks"), [("x", 1), ("ox", 1), ("cat", 2), ("🐱", 1), ("कुल", 1)]
)
def test_a_short_word_is_not_given_away(word, blanks):
    assert hint(word, 1, b"").count("_") == blanks


def test_a_hint_shows_punctuation_and_rules_words_out():
    assert hint("T-shirt", 0, b"") == "_-_____"
    assert [w for w in ("cat", "car", "bat", "cats", "c t") if fits(w, "C__")] == ["cat", "car"]


def test_bots_know_150_distinct_words_and_every_alternative_leads_to_one():
    assert len({normalise(word) for word in known_words()}) == len(known_words()) >= 150
    for word in known_words():
        assert known_as(word.upper()) == word
        for other in alternatives(word):
            assert other == other.strip() and is_right(other, word, alternatives(word))
            assert is_right(other, known_as(other), alternatives(known_as(other)))
    assert (known_as("The Bikes"), known_as("grape"), known_as("")) == ("bicycle", "grapes", None)
    assert alternatives("zeitgeist") == ()


def test_no_word_is_offered_twice_until_the_list_runs_out():
    words, used = list("abcdefg"), []
    for n in range(2):
        used += offer(words, used, Stream(n))
    assert len(set(used)) == 6
    last = offer(words, used, Stream(2))
    assert len(set(last)) == 3 and {last[0]} == set(words) - set(used)
    assert len(set(offer(words, words, Stream(3)))) == 3
    assert offer(["only", "only"], [], Stream(4)) == ("only",)

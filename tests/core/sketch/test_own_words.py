import pytest

from honor_core.chance import Stream
from honor_core.sketch.guessable import first_words, guessable_words
from honor_core.sketch.offers import Bots, mixed_offer
from honor_core.sketch.own_words import Entry, mix, read_entry, sample, unmix
from honor_core.sketch.word_table import is_listed


@pytest.mark.parametrize(
    ("text", "word", "others", "note"),
    [
        ("sofa/couch", "sofa", ("couch",), ""),
        ("TV / telly / goggle box", "TV", ("telly", "goggle box"), ""),
        ("SOFA/COUCH", "SOFA", ("COUCH",), ""),
        ("bat (animal)", "bat", (), "animal"),
        ("crane/derrick (lifts/builds)", "crane", ("derrick",), "lifts/builds"),
        ("(hot) air balloon", "air balloon", (), "hot"),
        ("AC/DC (band)", "AC/DC", (), "band"),
        ("猫／ねこ（動物）", "猫", ("ねこ",), "動物"),
    ],
)
def test_an_entry_has_a_word_alternatives_and_a_note(text, word, others, note):
    assert read_entry(text) == Entry(word, (*others, text), note)


@pytest.mark.parametrize(
    "text", ["otter", "AC/DC", "24/7", "open 24/7", "km/h", "TCP/IP", "1/2 moon", "(cat)", "w/"]
)
def test_these_stay_whole(text):
    assert read_entry(text) == Entry(text)


def test_a_sample_keeps_the_notes_to_itself():
    assert sample(["bat (animal)", "sofa/couch", "yak", "emu"]) == ("bat", "sofa", "yak")


def test_a_mixed_list_is_told_from_a_plain_one():
    assert mix(["yak"]) == ("yak", *first_words())
    assert unmix(mix(["yak"])) == (("yak",), True)
    for words in (), ("yak",), first_words(), (*first_words(), "yak"):
        assert unmix(words) == (words, False)


def test_a_mixed_offer_has_one_own_word_while_they_last_and_suits_the_bots():
    own = ("quark", "bat (animal)")
    for seed in range(10):
        first, *rest = mixed_offer(own, ["bat (animal)"], Stream(seed), Bots.SOME)
        assert first == "quark" and len(rest) == 2 and set(rest) & set(guessable_words())
        assert mixed_offer(own, (), Stream(seed), Bots.ALL)[0] == "bat (animal)"
        spent = mixed_offer(own, own, Stream(seed), Bots.NONE)
        assert len(spent) == 3 and all(map(is_listed, spent))

import pytest

from honor_core.text import plain

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize(
    "cluster", [FAMILY, "👍🏽", "🇳🇿", "❤\ufe0f", "1\ufe0f\u20e3", "कि", "q\u0323\u0301"]
)
def test_a_cut_keeps_a_grapheme_cluster_whole_or_drops_it(cluster):
    text = f"Fox{cluster}{cluster}"
    for limit in range(3, len(text) + 2):
        assert plain(text, limit) == "Fox" + cluster * min(2, (limit - 3) // len(cluster))


def test_the_cut_that_bounds_the_work_splits_no_cluster_either():
    assert plain("a" + " " * 76 + FAMILY, 10) == "a"


def test_text_from_the_log_is_cut_by_code_point():
    assert plain(f"Fox{FAMILY}", 7, by_code_point=True) == "Fox👨\u200d👩"


def test_a_character_newer_than_unicode_14_is_dropped_on_every_python():
    assert plain("cat\U00031350 \U0001fa77") == "cat"

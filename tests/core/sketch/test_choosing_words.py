"""The ranking by which training chooses the guessing bot's words."""

from honor_core.sketch.arrays import np
from honor_core.sketch.guessable import first_words, guessable_words
from scripts.training import choosing, quickdraw

# Word 0 is fixed and hard, 1 is mistaken for 0, 2 is clear, and 3 is a little less so.
BELIEFS = np.array(
    [[0.4, 0.5, 0.05, 0.05], [0.5, 0.4, 0.05, 0.05], [0.01, 0.01, 0.97, 0.01], [0.1, 0.1, 0.1, 0.7]]
).repeat(10, axis=0)
TRUTHS = np.arange(4).repeat(10)


def test_a_word_that_is_mistaken_for_a_fixed_one_goes_first():
    order = choosing.ranking(BELIEFS, TRUTHS, 1)
    assert (order[0], order[-1], sorted(order)) == (0, 1, [0, 1, 2, 3])


def test_the_estimates_count_only_the_words_kept():
    estimates = choosing.estimates(BELIEFS, TRUTHS, 1)
    assert (estimates[3], estimates[4]) == ((100, 100), (50, 100))


def test_every_word_after_the_first_152_is_trained():
    candidates = quickdraw.CANDIDATES.read_text(encoding="utf-8").splitlines()
    assert set(guessable_words()) - set(first_words()) <= set(candidates)
    assert len({*first_words(), *candidates}) == 152 + len(candidates)

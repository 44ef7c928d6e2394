"""Ranks the candidate words on the validation split, and estimates what each count would score."""

from collections.abc import Iterator

from honor_core.sketch.arrays import NDArray, np
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.classifier import Network
from scripts.training import quickdraw, scoring

Beliefs = NDArray[np.float64]
"""Shaped (drawing, word)."""
Truths = NDArray[np.intp]
"""The number of each drawing's word."""

FOLDS = 5


def ranking(beliefs: Beliefs, truths: Truths, fixed: int) -> list[int]:
    """All words' numbers, best first. The first `fixed` keep their places.

    It drops one word at a time: the one whose loss most raises the mean belief in the right word.
    So a word goes for being hard to name, or for being mistaken for others.
    """
    kept, dropped = list(range(beliefs.shape[1])), list[int]()
    weights = 1 / np.bincount(truths)[truths]
    right = beliefs[np.arange(len(truths)), truths] * weights
    while len(kept) > fixed:
        rows = np.isin(truths, kept)
        among, open_ = beliefs[rows], np.array(kept[fixed:])
        rest = np.maximum(among[:, kept].sum(axis=1, keepdims=True) - among[:, open_], 1e-12)
        without = right[rows] @ ((truths[rows, None] != open_) / rest)
        dropped.append(kept.pop(fixed + int(without.argmax())))
    return [*kept, *reversed(dropped)]


def estimates(beliefs: Beliefs, truths: Truths, fixed: int) -> dict[int, tuple[float, float]]:
    """For each count of words, the percentages right first and right in three.

    Each fold of the drawings is scored on words ranked without it, or luck would flatter them.
    """
    count, folds = beliefs.shape[1], np.arange(len(truths)) % FOLDS
    sums = np.zeros((count + 1, 2))
    for fold in range(FOLDS):
        order = ranking(beliefs[folds != fold], truths[folds != fold], fixed)
        held, words = beliefs[folds == fold], truths[folds == fold]
        ahead = (held[:, order] > held[np.arange(len(words)), words][:, None]).cumsum(axis=1)
        for size in range(fixed, count + 1):
            rows = np.isin(words, order[:size])
            hits = ahead[rows, size - 1, None] < (1, 3)
            sums[size] += np.average(hits, axis=0, weights=1 / np.bincount(words)[words[rows]])
    shares = (100 * sums / FOLDS).tolist()
    return {size: tuple(shares[size]) for size in range(fixed, count + 1)}


def report(network: Network, fixed: int) -> Iterator[str]:
    """The candidates, best first, each with the estimates for a list that ends at it."""
    words = network.labels[:-1]
    rows, numbers = [], []
    for number, word in enumerate(words):
        for drawing in quickdraw.drawings(word, "validation"):
            seen = network.beliefs(Canvas(scoring.whole(drawing)).pixels)
            rows.append([seen[each] for each in words])
            numbers.append(number)
    beliefs, truths = np.array(rows), np.array(numbers)
    order = ranking(beliefs, truths, fixed)
    yield "words first three"
    for size, (first, three) in estimates(beliefs, truths, fixed).items():
        yield f"{size:5} {first:5.1f} {three:5.1f}  {words[order[size - 1]]}"

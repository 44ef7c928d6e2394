"""Scores a network on people's drawings, put on the game's own canvas in several ways."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import dist

from honor_core.chance import Stream
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.classifier import SCRIBBLE, Network
from honor_core.sketch.marks import COLOURS, HEIGHT, WIDTH, Mark, Tool
from honor_core.sketch.strokes import Stroke, fitted, snapped
from scripts.training import quickdraw
from scripts.training.augment import straightened

Style = Callable[[Sequence[Stroke]], list[Mark]]


def whole(strokes: Sequence[Stroke]) -> list[Mark]:
    return snapped(fitted(strokes))


def small(strokes: Sequence[Stroke]) -> list[Mark]:
    return snapped(fitted(strokes, 0.6))


def first_half(strokes: Sequence[Stroke]) -> list[Mark]:
    """Half of the line's length, lying where it does in the finished picture."""
    placed = fitted(strokes)
    ink = sum(dist(a, b) for stroke in placed for a, b in pairwise(stroke)) / 2
    drawn: list[Stroke] = []
    for stroke in placed:
        drawn.append(points := [stroke[0]])
        for a, b in pairwise(stroke):
            if (length := dist(a, b)) > ink:
                share = ink / length
                points.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
                return snapped(drawn)
            points.append(b)
            ink -= length
    return snapped(drawn)


def by_keyboard(strokes: Sequence[Stroke]) -> list[Mark]:
    return whole([straightened(stroke) for stroke in strokes])


def thick(strokes: Sequence[Stroke]) -> list[Mark]:
    return [Mark(Tool.PEN, mark.points, width=2) for mark in whole(strokes)]


def coloured(strokes: Sequence[Stroke]) -> list[Mark]:
    """Each stroke in one of three inks, then the background and the middle filled in others."""
    chance = Stream(repr(strokes))
    marks = [Mark(Tool.PEN, mark.points, chance.roll(3)) for mark in whole(strokes)]
    pixels = Canvas(marks).pixels
    for ink, (x, y) in enumerate(((0, 0), (WIDTH // 2, HEIGHT // 2)), COLOURS - 1):
        if not pixels[y * WIDTH + x]:
            marks.append(Mark(Tool.FILL, ((x, y),), ink))
    return marks


def erased(strokes: Sequence[Stroke]) -> list[Mark]:
    """A wipe of the eraser from top to bottom, and a stray dot in a corner."""
    chance = Stream(repr(strokes))
    wipe = tuple((WIDTH // 4 + chance.below(WIDTH // 2), y) for y in (0, HEIGHT))
    return [*whole(strokes), Mark(Tool.ERASER, wipe), Mark(Tool.PEN, ((0, 0),))]


def guesses(network: Network, marks: Sequence[Mark]) -> list[str]:
    return [label for label in network.beliefs(Canvas(marks).pixels) if label != SCRIBBLE]


def within(tries: int, places: dict[str, list[int]]) -> float:
    """The percentage right in so many guesses. Every word counts the same."""
    shares = [sum(place < tries for place in each) / len(each) for each in places.values()]
    return 100 * sum(shares) / len(shares)


def report(network: Network) -> Iterator[str]:
    """Each word's score on the validation split, worst first: the evidence for choosing words."""
    places: dict[Style, dict[str, list[int]]] = {whole: {}, small: {}, first_half: {}}
    mistakes: dict[str, Counter[str]] = {}
    for word in network.labels[:-1]:
        drawings = quickdraw.drawings(word, "validation")
        for style, by_word in places.items():
            said = [guesses(network, style(drawing)) for drawing in drawings]
            by_word[word] = [order.index(word) for order in said]
            mistakes.setdefault(word, Counter(order[0] for order in said if order[0] != word))

    def line(words: Sequence[str]) -> str:
        measures = ((1, whole), (3, whole), (3, small), (5, first_half))
        scores = (within(n, {word: places[style][word] for word in words}) for n, style in measures)
        return " ".join(f"{score:5.1f}" for score in scores)

    yield "first three small  half"
    for word in sorted(mistakes, key=lambda word: within(1, {word: places[whole][word]})):
        taken_for = ", ".join(f"{other} {n}" for other, n in mistakes[word].most_common(2))
        yield f"{line([word])}  {word} ({taken_for})"
    yield f"{line(list(mistakes))}  all words"

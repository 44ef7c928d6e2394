"""Bytes written to a real pty, in true colour, which is the dearest mode.

Everything is measured at 80x24, and a step of the cursor in two larger windows as well.
A busy machine drops frames, so the figures for animation are highest on a quiet one.
"""

import re
import time
from collections.abc import Iterator, Sequence
from statistics import median

from harness.window import HONOR, Window
from scripts.benches.figure import Figure

TURNS = {"amulet": 18, "sticky-pit": 24}
ARROWS = ("right", "right", "down", "left", "up", "tab", "tab", "right", "down", "left")
IDLE_SECONDS = 3
USUAL = (80, 24)
STEP_LIMITS = {USUAL: 1500, (120, 36): 1500, (200, 55): 3000}
"""By the window's size, the most bytes for one step of a cursor."""
CHOICES = 4
"""The cursor is tried on a game's first choices, up to this many."""


def game_at_a_choice(game: str, size: tuple[int, int] = USUAL) -> Window:
    """A game in which the person has something to move a cursor over."""
    flags = ("--seed", "1", "--pace", "0", "--motion", "off")
    window = Window([*HONOR, "play", game, *flags], size=size)
    if not play_to_a_choice(window):
        window.close()
        raise RuntimeError(f"No choice came up in {game}.")
    return window


def play_to_a_choice(window: Window) -> bool:
    """False if the game's end or a round of Pictionary comes first."""
    for _ in range(60):
        window.see("Your move|Game over| draws ")
        window.settle(0.4)
        if re.search("Game over| draws ", window.rows[0]):
            break
        if re.search("←→ pick|Tab pawn", window.rows[-1]):
            return True
        window.press("enter")
        window.settle(0.2)
    return False


def canvas(size: tuple[int, int] = USUAL) -> Window:
    flags = ("--role", "draw", "--seed", "1", "--rule", "timer=180")
    window = Window([*HONOR, "sketch", *flags], size=size)
    window.see("You draw")
    window.settle()
    window.press("enter")
    window.see("pen down")
    window.settle()
    return window


def cost_of(window: Window, key: str) -> int:
    before = len(window.output)
    window.press(key)
    window.settle(0.15)
    return len(window.output) - before


def costs_of(window: Window, keys: Sequence[str]) -> list[int]:
    """Keys that change nothing are left out."""
    return [cost for key in keys if (cost := cost_of(window, key))]


def dearest_step(name: str, window: Window, costs: Sequence[int]) -> Figure:
    width, height = size = window.screen.columns, window.screen.lines
    detail = f"the dearest of {len(costs)}; median {median(costs):.0f}"
    name = name if size == USUAL else f"{name}, {width}x{height}"
    return Figure(name, max(costs), "bytes", at_most=STEP_LIMITS[size], detail=detail)


def steps(name: str, window: Window, keys: Sequence[str] = ARROWS) -> Figure:
    return dearest_step(name, window, costs_of(window, keys))


def steps_in_a_game(game: str, window: Window) -> Figure:
    """The hint puts the cursor back before each move, so that every size sees the same game."""
    costs = costs_of(window, ARROWS)
    for _ in range(CHOICES - 1):
        cost_of(window, "h")
        cost_of(window, "enter")
        if not play_to_a_choice(window):
            break
        costs += costs_of(window, ARROWS)
    return dearest_step(f"cursor move, {game}", window, costs)


def cursors(size: tuple[int, int]) -> Iterator[Figure]:
    with Window(HONOR, size=size) as window:
        window.see("Sticky Pit")
        window.settle()
        yield dearest_step("cursor move, home", window, costs_of(window, ARROWS))
    for game in TURNS:
        with game_at_a_choice(game, size) as window:
            if size == USUAL:
                yield waiting(game, window)
            yield steps_in_a_game(game, window)
    with canvas(size) as window:
        arrows = [key for key in ARROWS if key != "tab"]
        yield steps("cursor move, canvas", window, arrows)
        cost_of(window, "space")
        yield steps("pen step", window, arrows)


def letters(name: str, window: Window) -> Figure:
    """The first letter is left out: it also erases the example or the old text."""
    cost_of(window, "a")
    costs = [cost_of(window, letter) for letter in "bcdefghij"]
    detail = f"the dearest of {len(costs)}; median {median(costs):.0f}"
    return Figure(f"one letter, {name}", max(costs), "bytes", at_most=99, detail=detail)


def waiting(name: str, window: Window) -> Figure:
    window.settle()
    before = len(window.output)
    time.sleep(IDLE_SECONDS)
    sent = len(window.output) - before
    return Figure(f"waiting, {name}", sent, "bytes", at_most=0, detail=f"in {IDLE_SECONDS} s")


def bots_turns(game: str, motion: str, limit: int) -> Iterator[Figure]:
    """A turn lasts for as long as the title row shows its number."""
    flags = ("--seats", "easy,medium,easy,medium", "--seed", "1", "--motion", motion)
    starts: dict[int, int] = {}
    drawn: set[int] = set()

    def note() -> bool:
        title = window.rows[0]
        if turn := re.search(r"Turn (\d+)", title):
            starts.setdefault(int(turn[1]), len(window.output))
        if " draws " in title:
            drawn.add(max(starts))
        return len(starts) > TURNS[game]

    with Window([*HONOR, "play", game, *flags]) as window:
        window.until(note, seconds=600)
    costs = {turn: starts[turn + 1] - starts[turn] for turn in starts if turn + 1 in starts}
    for kind, turns in (("turn", costs.keys() - drawn), ("turn of Pictionary", drawn & {*costs})):
        if sizes := [costs[turn] for turn in turns]:
            detail = f"the dearest of {len(sizes)}; median {median(sizes):.0f}"
            name = f"a bot's {kind}, {game}, motion {motion}"
            yield Figure(name, max(sizes), "bytes", at_most=limit, detail=detail)


def run() -> Iterator[Figure]:
    with Window(HONOR) as window:
        window.see("Sticky Pit")
        yield waiting("home", window)
        window.press("j")
        window.see("Your name")
        yield waiting("text field", window)
        yield letters("form", window)
        yield steps("cursor move, form", window, ("down", "down", "up", "up"))
    for size in STEP_LIMITS:
        yield from cursors(size)
    for motion, limit in (("off", 5000), ("on", 30_000)):
        for game in TURNS:
            yield from bots_turns(game, motion, limit)
